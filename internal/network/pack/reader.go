package pack

import (
	"encoding/binary"
	"errors"

	"beholder/internal/compute/kernel"
)

// A reader takes the parts of a shard in turn. Past the end it gives zeros, so
// that its caller need only look at damaged once.
type reader struct {
	rest    []byte
	damaged bool
}

func (r *reader) require(sound bool) { r.damaged = r.damaged || !sound }

// finish reports whether the shard was sound, and has been read to its end.
func (r *reader) finish() error {
	if r.damaged || len(r.rest) > 0 {
		return errors.New("the shard is cut short or damaged")
	}
	return nil
}

// take returns the next bytes, in the shard's own memory, or none.
func (r *reader) take(n int) (taken []byte) {
	if r.require(n <= len(r.rest)); !r.damaged {
		taken, r.rest = r.rest[:n], r.rest[n:]
	}
	return taken
}

func read[T int8 | uint16 | float32](r *reader, n int) []T {
	values := make([]T, n)
	_, _ = binary.Decode(r.take(binary.Size(values)), binary.LittleEndian, values) // take has noted a failure
	return values
}

func readFloats(r *reader, rows, cols int) kernel.Matrix {
	return kernel.Shaped(read[float32](r, rows*cols), rows, cols)
}

// readBytes reads a matrix of int8.
func readBytes(r *reader, rows, cols int) kernel.Matrix {
	return kernel.Converted[float32](kernel.Shaped(read[int8](r, rows*cols), rows, cols))
}

// count reads a uint16 that must not exceed most.
func (r *reader) count(most int) int {
	n := int(read[uint16](r, 1)[0])
	r.require(n <= most)
	return min(n, most)
}
