// Package kernel holds the inner loops, as generated vector code for AVX2,
// AVX-512, NEON and WebAssembly. Each function checks its bounds, then calls
// either the generated routine or the plain Go twin written beside it, which
// is the routine's documentation and its test oracle.
package kernel

//go:generate go run ./gen

import (
	"unsafe"

	"beholder/internal/compute/kernel/machine"
)

// active never changes outside tests, since packed weights depend on it. On amd64 each
// routine reads it too, to choose between AVX2 and AVX-512.
var active = append(machine.Supported(), machine.PlainGo)[0]

// Float is an element of a matrix.
type Float interface{ float32 | float64 }

func sizeOf[T any]() int {
	var zero T
	return int(unsafe.Sizeof(zero))
}

// span returns the address of s once it is known to hold n elements.
func span[T any](s []T, n int) unsafe.Pointer {
	if n < 0 || n > len(s) {
		panic("kernel: a buffer is too short")
	}
	return unsafe.Pointer(unsafe.SliceData(s))
}

// whole divides n by a unit of which it must be a multiple.
func whole(n, unit int) int {
	if n%unit != 0 {
		panic("kernel: a length is not a whole number of blocks")
	}
	return n / unit
}

// vectors counts the vectors in n float32, a multiple of 16.
func vectors(n int) int { return whole(n, 16) * (64 / active.VectorBytes) }

// As views the same memory as another type of number.
func As[To, From int8 | uint8 | int16 | uint16 | Float](s []From) []To {
	return unsafe.Slice((*To)(span(s, 0)), len(s)*sizeOf[From]()/sizeOf[To]())
}

// onStack returns p without making its target escape to the heap, as a call
// of a routine otherwise would. No routine keeps a pointer.
func onStack[T any](p *T) unsafe.Pointer {
	address := uintptr(unsafe.Pointer(p))
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
}
