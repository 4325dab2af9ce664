package output

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"beholder/internal/compute/atomicfile"
	"beholder/internal/compute/checksum"
	"beholder/internal/publish/advice"
)

// receipt is a hidden file beside an output. It is the only proof that Beholder
// wrote a file and that nobody has changed it since.
type receipt struct {
	Command string `json:"command"`
	// Files are in the order of writing. While one is being replaced, both its
	// versions are listed, so that a run killed at any moment can be repeated.
	Files []written `json:"files"`

	path string
}

type written struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
}

const receiptSuffix = ".beholder"

func fileReceipt(path string) receipt {
	return readReceipt(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+receiptSuffix))
}

func folderReceipt(dir string) receipt { return readReceipt(filepath.Join(dir, receiptSuffix)) }

// readReceipt takes a missing or damaged receipt for one that proves nothing.
func readReceipt(path string) receipt {
	var r receipt
	if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &r) != nil {
		r = receipt{}
	}
	r.Files = slices.DeleteFunc(r.Files, func(file written) bool { return !isPlainName(file.Name) })
	r.path = path
	return r
}

func isPlainName(name string) bool { return filepath.IsLocal(name) && name == filepath.Base(name) }

func (r receipt) pathOf(name string) string { return filepath.Join(filepath.Dir(r.path), name) }

func (r receipt) lists(name string) bool {
	return slices.ContainsFunc(r.Files, func(file written) bool { return file.Name == name })
}

// allows reports whether the command may replace the named file and lose nothing.
func (r receipt) allows(name, command string) error {
	path := r.pathOf(name)
	info, err := os.Stat(path)
	switch {
	case Force, err != nil, info.Mode().IsRegular() && info.Size() == 0:
		return nil //nolint:nilerr // nothing is there to lose
	case !r.lists(name):
		return kept(path, "it exists and is not known as an earlier result of beholder "+command)
	case r.Command != command:
		return kept(path, "it is a result of beholder "+r.Command)
	case !r.proves(name):
		return kept(path, "it has been changed since beholder wrote it")
	}
	return nil
}

// proves reports whether a file is as it was written.
func (r receipt) proves(name string) bool {
	if !r.lists(name) {
		return false
	}
	digest, err := checksum.OfFiles(r.pathOf(name))
	return err == nil && slices.Contains(r.Files, written{name, digest})
}

func kept(path, reason string) error {
	remedy := advice.Remedy{Action: "choose another name, or overwrite", Setting: "force"}
	return advice.With(fmt.Errorf("%s: %s, so it is kept", path, reason), remedy)
}

// replace runs a step that puts new files in place of those on the receipt.
func (r receipt) replace(command string, files []written, step func() error) error {
	if r.Command != command {
		r.Files = nil
	}
	if err := r.save(command, slices.Concat(r.Files, files)); err != nil {
		return err
	}
	if err := step(); err != nil || len(r.Files) == 0 {
		return err
	}
	return r.save(command, files)
}

func (r receipt) save(command string, files []written) error {
	data, err := json.Marshal(receipt{Command: command, Files: files})
	if err != nil {
		return err
	}
	// A receipt lost in a power cut proves nothing, which errs on the side of keeping files.
	return atomicfile.WriteUnsynced(r.path, append(data, '\n'))
}
