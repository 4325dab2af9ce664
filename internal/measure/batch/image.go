package batch

import (
	"context"
	"runtime/debug"

	"golang.org/x/sync/semaphore"

	"beholder/internal/photo"
)

// decodeBudget bounds the bytes of all images being decoded in the process. An
// image that needs more waits until it can have the budget to itself.
const decodeBudget = 1 << 30

var decoding = semaphore.NewWeighted(decodeBudget)

// Use decodes an image file and calls use, which must neither keep the picture
// nor decode another. Errors name the file.
func Use(path string, use func(*photo.Picture) error) error {
	return withFile(path, func(file *photo.File, _ []byte) error { return withPicture(file, 0, use) })
}

// Read is Use for a function that has a result, and cannot fail.
func Read[T any](path string, read func(*photo.Picture) T) (result T, err error) {
	err = Use(path, func(picture *photo.Picture) error {
		result = read(picture)
		return nil
	})
	return result, err
}

// Input returns the pixels of an image file that the network sees.
func Input(path string, resize photo.Resize) (*photo.Input, error) {
	return Read(path, func(picture *photo.Picture) *photo.Input { return picture.Input(resize) })
}

// withPicture decodes a file once there is room for it, and for the bytes that use allocates.
func withPicture(file *photo.File, useMemory int64, use func(*photo.Picture) error) error {
	share := min(file.Memory()+useMemory, decodeBudget)
	if err := decoding.Acquire(context.Background(), share); err != nil {
		return err
	}
	defer decoding.Release(share)
	if share > decodeBudget/4 {
		// Left to the collector's pace, the next large image would arrive before this one went.
		defer debug.FreeOSMemory()
	}
	picture, err := file.Decode()
	if err != nil {
		return err
	}
	return use(picture)
}
