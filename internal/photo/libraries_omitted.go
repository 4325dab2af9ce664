//go:build nodecoders

package photo

// The tag is for programs that take pictures from FromImage and never open a file.
var libraries map[Format]library

func lacksFeature(error) bool { return false }
