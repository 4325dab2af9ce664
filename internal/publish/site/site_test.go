package site

import (
	"bytes"
	"errors"
	"io/fs"
	"math/rand/v2"
	"testing"

	"beholder/internal/testkit"
)

func TestEmbeddedFilesAreServedButNotStoredTwice(t *testing.T) {
	weights := make([]byte, 100_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(weights)
	files := map[string][]byte{"index.html": []byte("<p>Hello"), "weights/a.bin": weights, ".nojekyll": {}}
	embedded := [][]byte{[]byte("not on the site"), weights}

	archive := testkit.Must(Archive(files, embedded))
	if len(archive) > 1000 {
		t.Errorf("the archive takes %d bytes", len(archive))
	}
	served := testkit.Must(unpack(archive, embedded))
	for path, want := range files {
		if got, err := fs.ReadFile(served, path); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s has %d bytes, want %d (%v)", path, len(got), len(want), err)
		}
	}
	if _, err := unpack(archive, embedded[:1]); !errors.Is(err, errNotBuilt) {
		t.Errorf("a site built for other weights gave %v", err)
	}
}
