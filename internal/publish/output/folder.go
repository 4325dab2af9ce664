package output

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gofrs/flock"

	"beholder/internal/compute/atomicfile"
)

const (
	stagingName = ".beholder-unfinished"
	lockName    = ".lock"
)

// Folder is a result of several files, which replaces an earlier one whole. The
// files wait in a hidden folder until Commit. Any others in the folder stay.
type Folder struct {
	dir, command string
	inputs       []string
	accumulates  bool // earlier files stay: see OpenStimuli
	earlier      receipt
	unlock       func()

	mutex sync.Mutex
	files []written
}

// OpenFolder starts a result of a command in dir, or says why an earlier one
// there could not be replaced. The caller must Close it.
func OpenFolder(dir, command string, inputs ...string) (*Folder, error) {
	return (&Folder{dir: dir, command: command, inputs: inputs}).open()
}

func (f *Folder) open() (*Folder, error) {
	if IsStream(f.dir) {
		return nil, fmt.Errorf("%s: the result is several files, so it needs a folder", f.dir)
	}
	if err := os.MkdirAll(f.dir, atomicfile.FolderMode); err != nil {
		return nil, atomicfile.CannotWrite(f.dir, err)
	}
	if f.unlock = lock(filepath.Join(f.dir, receiptSuffix+lockName), (*flock.Flock).TryLock); f.unlock == nil {
		return nil, fmt.Errorf("%s: another run is writing there; wait for it, or choose another folder", f.dir)
	}
	// Private, as a file takes the mode of the one that it replaces only at the end.
	if err := os.MkdirAll(f.Staged(""), 0o700); err != nil {
		f.unlock()
		return nil, atomicfile.CannotWrite(f.dir, err)
	}
	f.earlier = folderReceipt(f.dir)
	if err := f.Check(); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Staged is where a written file waits for Commit, and can be read back.
func (f *Folder) Staged(name string) string { return filepath.Join(f.dir, stagingName, name) }

// Check names every file that is in the way of a result with files of these names, so that a long
// run can fail before its work.
func (f *Folder) Check(names ...string) error {
	touched := slices.Concat(names, f.replaced(names))
	if f.earlier.Command != f.command { // a folder holds one command's result
		touched = append(touched, namesOf(f.earlier.Files)...)
	}
	var errs []error
	for _, name := range slices.Compact(slices.Sorted(slices.Values(touched))) {
		asInput := checkNotInput(filepath.Join(f.dir, name), f.inputs)
		errs = append(errs, cmp.Or(asInput, f.earlier.allows(name, f.command)))
	}
	return errors.Join(errs...)
}

// replaced lists the earlier result that gives way to files of these names, with its index last.
func (f *Folder) replaced(names []string) (old []string) {
	if f.accumulates {
		return nil
	}
	if f.earlier.Command == f.command {
		old = namesOf(f.earlier.Files)
	}
	for _, name := range names {
		old = append(old, listedBy(f.dir, name)...)
	}
	return old
}

func isResultName(name string) bool { return isPlainName(name) && name[0] != '.' }

// Write adds a file. Several goroutines may call it. The index, which tells a
// reader what the rest are, should come last.
func (f *Folder) Write(name string, data []byte) error {
	if !isResultName(name) {
		return fmt.Errorf("%s: %q is not the name of a file in it", f.dir, name)
	}
	sum := fmt.Sprintf("%x", sha256.Sum256(data))
	f.mutex.Lock()
	twice := slices.ContainsFunc(f.files, func(file written) bool { return file.Name == name })
	if !twice {
		f.files = append(f.files, written{name, sum})
	}
	f.mutex.Unlock()
	if twice {
		return fmt.Errorf("%s: two results would both be named %q", f.dir, name)
	}
	return atomicfile.CannotWrite(filepath.Join(f.dir, name), os.WriteFile(f.Staged(name), data, 0o666))
}

// Commit puts the files in place. The old index goes first and the new one comes
// last, so a run that is killed never leaves an index beside another run's files.
func (f *Folder) Commit() error {
	fresh, files := namesOf(f.files), f.files
	old := f.replaced(fresh)
	// Checked again, as the user may have edited a file during a long run.
	if err := f.Check(fresh...); err != nil {
		return err
	}
	if f.accumulates && f.earlier.Command == f.command {
		remade := func(file written) bool { return slices.Contains(fresh, file.Name) }
		files = append(slices.DeleteFunc(slices.Clone(f.earlier.Files), remade), files...)
	}
	return f.earlier.replace(f.command, files, func() error {
		for _, name := range fresh {
			if err := atomicfile.KeepMode(f.Staged(name), filepath.Join(f.dir, name)); err != nil {
				return err
			}
		}
		for _, name := range slices.Backward(old) {
			if err := os.Remove(filepath.Join(f.dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		for _, name := range fresh {
			if err := os.Rename(f.Staged(name), filepath.Join(f.dir, name)); err != nil {
				return err
			}
		}
		return nil
	})
}

// Close discards whatever was not committed.
func (f *Folder) Close() {
	if f.unlock != nil {
		_ = os.RemoveAll(f.Staged(""))
		f.unlock()
		f.unlock = nil
	}
}

func namesOf(files []written) []string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.Name
	}
	return names
}
