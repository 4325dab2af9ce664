package batch

import (
	"crypto/sha256"
	"path/filepath"

	"golang.org/x/text/unicode/norm"

	"beholder/internal/compute/parallel"
	"beholder/internal/measure/provenance"
)

// Digest returns the SHA-256 of an image file, by which the cache knows it.
func Digest(path string) (digest [sha256.Size]byte, err error) {
	err = withBytes(path, func(data []byte) error {
		digest = sha256.Sum256(data)
		return nil
	})
	return digest, err
}

// Key is the image's cell in provenance.KeyColumn.
func (r Result) Key() string { return keyOf(r.Path, r.Digest) }

// Keys gives image files their cells in provenance.KeyColumn without measuring
// them. A file that cannot be read gets an empty one.
func Keys(paths []string) []string {
	keys := make([]string, len(paths))
	parallel.Each(len(paths), func(i int) {
		if digest, err := Digest(paths[i]); err == nil {
			keys[i] = keyOf(paths[i], digest)
		}
	})
	return keys
}

// keyOf composes accents, which macOS may store apart from their letters.
func keyOf(path string, digest [sha256.Size]byte) string {
	return provenance.ImageKey(norm.NFC.String(filepath.Base(path)), digest)
}
