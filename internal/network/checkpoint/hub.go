package checkpoint

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"beholder/internal/compute/checksum"
	"beholder/internal/network/siglip"
	"beholder/internal/network/vgg"
)

// HubFile is one file, at one revision, on the Hugging Face model hub.
type HubFile struct {
	Repo, Revision, Name string
	SHA256               string
	Bytes                int64
	// CRC32 shows damage on disk ten times sooner than SHA256 would.
	CRC32 uint32
	// Command is what a user types to fetch it.
	Command string
}

// Full is torchvision's VGG16 in float32.
var Full = HubFile{
	Repo:     "timm/vgg16.tv_in1k",
	Revision: "b8d8aa2dd860af9233c8c67385a8097fd6c35d3f",
	Name:     "model.safetensors",
	SHA256:   "57b026918159a6bf9faf8405c3a551903768e7138989d9c6224a14227203fad8",
	Bytes:    553_432_986,
	CRC32:    0x4acaf88d,
	Command:  "beholder weights fetch",
}

// SigLIP is Google's SigLIP in float32. The file holds the text tower too, which is not used.
var SigLIP = HubFile{
	Repo:     "google/siglip-base-patch16-224",
	Revision: "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
	Name:     "model.safetensors",
	SHA256:   "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8",
	Bytes:    812_672_320,
	CRC32:    0xe069b5f3,
	Command:  "beholder weights fetch --network siglip",
}

// CacheDir returns the folder of everything that Beholder keeps between runs.
func CacheDir() (string, error) {
	if dir := os.Getenv("BEHOLDER_CACHE"); dir != "" {
		return dir, nil
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no cache folder (%w); name one in BEHOLDER_CACHE", err)
	}
	return filepath.Join(dir, "beholder"), nil
}

// Path returns the file's place in the cache.
func (f HubFile) Path() (string, error) {
	dir, err := CacheDir()
	return filepath.Join(dir, "weights", f.SHA256+filepath.Ext(f.Name)), err
}

// Cached reports whether the file is in the cache. Only a download that passed
// its check gets that name, and loading finds any damage since.
func (f HubFile) Cached() bool {
	path, err := f.Path()
	if err != nil {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.Size() == f.Bytes
}

// DiscardIfDamaged hashes the cached file, if there is one, and removes it if it has changed.
func (f HubFile) DiscardIfDamaged() error {
	path, err := f.Path()
	if err != nil || !f.Cached() {
		return err
	}
	digest, err := checksum.OfFiles(path)
	if err != nil || digest == f.SHA256 {
		return err
	}
	return os.Remove(path)
}

// LoadVGG16 returns that network's full weights from the cache, read-only. Fetch them first.
func LoadVGG16() ([]vgg.Weights, error) { return load(Full, parseSafetensors) }

// LoadSigLIP is the same for SigLIP.
func LoadSigLIP() (siglip.Weights, error) { return load(SigLIP, parseSigLIP) }

// load maps a cached file into memory, and checks it.
func load[W any](f HubFile, parse func([]byte) (W, error)) (none W, _ error) {
	path, err := f.Path()
	if err != nil {
		return none, err
	}
	data, err := mapFile(path)
	if err != nil {
		return none, fmt.Errorf("%w; run %s", err, f.Command)
	}
	if crc32.ChecksumIEEE(data) != f.CRC32 {
		_ = data.Unmap()
		return none, fmt.Errorf("%s: the file is damaged; run %s to replace it", path, f.Command)
	}
	return parse(data)
}

// Fetch returns the file's path in the cache, downloading it if need be, from
// where an earlier try stopped. Progress, which may be nil, is told of bytes.
func (f HubFile) Fetch(progress func(done, total int)) (string, error) {
	path, err := f.Path()
	if err != nil || f.Cached() {
		return path, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", fmt.Errorf("%w; name another cache folder in BEHOLDER_CACHE", err)
	}
	// The tasks of a job array start together; one downloads and the rest wait.
	lock := flock.New(path+".lock", flock.SetPermissions(0o666))
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer func() { _ = lock.Close() }()
	if f.Cached() {
		return path, nil
	}

	partial := path + ".partial"
	if err := f.download(partial, progress); err != nil {
		return "", fmt.Errorf("cannot download %s: %w; run the command again to resume", f.Repo, err)
	}
	digest, err := checksum.OfFiles(partial)
	if err != nil {
		return "", err
	}
	if digest != f.SHA256 {
		err := fmt.Errorf("%s: the download's SHA-256 is %s, not %s, so it was discarded; try again",
			f.Repo, digest, f.SHA256)
		return "", errors.Join(err, os.Remove(partial))
	}
	return path, os.Rename(partial, path)
}
