// Package wire turns Go values into bytes that the page's scripts can read, and back. Its other end is
// web/src/runtime/wire.ts.
//
// A message is JSON, but for what JSON would make slow or cannot say: slices of bytes, float32 and float64, which
// scripts see as typed arrays, and numbers that are not finite. Their memory comes first, then the JSON, in which
// each stands as {"$": [type, start, end]}, and last the JSON's length as a uint32. All is little-endian.
package wire

import (
	"reflect"
	"strings"
	"sync"
	"unicode"
	"unsafe"
)

var typedArrays = map[reflect.Kind]string{
	reflect.Uint8:   "Uint8Array",
	reflect.Float32: "Float32Array",
	reflect.Float64: "Float64Array",
}

// Sealed is a value that scripts keep, or pass from one program to another, without looking inside.
type Sealed[T any] []byte

// Seal encodes a value.
func Seal[T any](value T) Sealed[T] { return Encode(nil, value) }

// Open decodes the value.
func (s Sealed[T]) Open() (value T, err error) {
	err = Decode(s, &value)
	return value, err
}

// FieldName gives the name of a struct's field in scripts: that of its json tag,
// or else its own in snake case. The name is empty if the tag is "-". An optional
// field is left out when it is zero, and a script need not give it.
func FieldName(goName string, tag reflect.StructTag) (name string, optional bool) {
	name, options, _ := strings.Cut(tag.Get("json"), ",")
	switch name {
	case "-":
		return "", false
	case "":
		name = snakeCase(goName)
	}
	return name, strings.Contains(options, "omit")
}

func snakeCase(name string) string {
	var snake []rune
	for i, letter := range name {
		if i > 0 && unicode.IsUpper(letter) && !unicode.IsUpper(rune(name[i-1])) {
			snake = append(snake, '_')
		}
		snake = append(snake, unicode.ToLower(letter))
	}
	return string(snake)
}

type field struct {
	name     string
	index    []int
	optional bool
}

var knownFields sync.Map

// fieldsOf lists a struct's exported fields, with those of the structs embedded in it.
func fieldsOf(t reflect.Type) []field {
	if known, ok := knownFields.Load(t); ok {
		return known.([]field)
	}
	var fields []field
	for _, f := range reflect.VisibleFields(t) {
		if name, optional := FieldName(f.Name, f.Tag); name != "" && f.IsExported() && !f.Anonymous {
			fields = append(fields, field{name, f.Index, optional || f.Type.Kind() == reflect.Pointer})
		}
	}
	knownFields.Store(t, fields)
	return fields
}

// memoryOf returns the bytes of a slice of numbers. Every processor that Beholder runs on is little-endian.
func memoryOf(slice reflect.Value) []byte {
	return unsafe.Slice((*byte)(slice.UnsafePointer()), slice.Len()*int(slice.Type().Elem().Size()))
}
