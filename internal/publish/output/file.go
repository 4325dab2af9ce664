// Package output writes the files and folders that a user names. Each appears
// whole or not at all, and replaces only what the same command wrote there and
// nobody has changed since, unless the user forces it.
package output

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"beholder/internal/compute/atomicfile"
)

// Force lets every output of this process replace what is in its way, but for an input.
var Force bool

// Check reports whether a command, such as "faces score", could write the file,
// so that a long run can fail before its work and not after.
func Check(path, command string, inputs ...string) error {
	if IsStream(path) {
		return nil
	}
	if err := checkNotInput(path, inputs); err != nil {
		return err
	}
	if err := atomicfile.CheckWritable(path); err != nil {
		return err
	}
	defer lockFile(path)()
	return fileReceipt(path).allows(filepath.Base(path), command)
}

// CheckPartial is for a run that has failed in part. It returns that failure if
// there is an earlier result at the path, which may be whole, and so must stay.
func CheckPartial(path string, failure error) error {
	if info, err := os.Stat(path); failure == nil || Force || err != nil || info.Size() == 0 || IsStream(path) {
		return nil //nolint:nilerr // nothing is there to lose
	}
	return errors.Join(failure, kept(path, "it may hold more than this run gives"))
}

// lockFile keeps other runs away while a file and its receipt may disagree.
func lockFile(path string) (release func()) {
	return lock(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+lockName), waitForLock)
}

// WriteFile is Write for contents that are at hand.
func WriteFile(path, command string, data []byte) error {
	return Write(path, command, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Write saves what fill writes. If fill fails or the process dies, the path is
// left as it was.
func Write(path, command string, fill func(io.Writer) error) error {
	if err := Check(path, command); err != nil {
		return err
	}
	spool, err := os.CreateTemp("", "beholder-*")
	if err != nil {
		return atomicfile.CannotWrite(path, err)
	}
	// Unlinked at once where the system allows it, so that a kill leaves nothing.
	_ = os.Remove(spool.Name())
	defer func() { _, _ = spool.Close(), os.Remove(spool.Name()) }()

	hash := sha256.New()
	buffer := bufio.NewWriter(io.MultiWriter(spool, hash))
	if err := fill(buffer); err != nil {
		return err
	}
	if err := buffer.Flush(); err != nil {
		return atomicfile.CannotWrite(path, err)
	}
	contents := io.NewSectionReader(spool, 0, math.MaxInt64)
	if IsStream(path) {
		return atomicfile.CannotWrite(path, stream(path, contents))
	}
	defer lockFile(path)()
	name, earlier := filepath.Base(path), fileReceipt(path)
	// Checked again, as the user may have edited the file during a long run.
	if err := earlier.allows(name, command); err != nil {
		return err
	}
	files := []written{{name, fmt.Sprintf("%x", hash.Sum(nil))}}
	return earlier.replace(command, files, func() error { return atomicfile.Copy(path, contents) })
}

// checkNotInput refuses an output path that is one of the inputs, by any name.
func checkNotInput(path string, inputs []string) error {
	existing, err := os.Stat(path)
	if err != nil {
		return nil //nolint:nilerr // nothing is there to lose
	}
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(existing, info) {
			return fmt.Errorf("%s: this is also an input; write the result to another file", path)
		}
	}
	return nil
}
