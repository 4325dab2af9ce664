//go:build !nodecoders

package photo

// Importing a decoder links it, used or not, since it registers itself with package image.
// So these are imported only here, where a tag can leave them out of a program that never opens a file.
import (
	_ "image/gif" // for image.Decode
	_ "image/png"

	_ "golang.org/x/image/bmp" // likewise
	_ "golang.org/x/image/webp"
)
