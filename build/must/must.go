// Package must ends a build at its first failure, about which nothing can be done but to say where it was.
package must

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Do ends the program if there is an error.
func Do(err error) {
	if err != nil {
		fail(err)
	}
}

// Get returns a call's value, or ends the program.
func Get[T any](value T, err error) T {
	if err != nil {
		fail(err)
	}
	return value
}

func fail(err error) {
	_ = log.New(os.Stderr, "build: ", log.Lshortfile).Output(3, err.Error())
	os.Exit(1)
}

// Read returns a file's contents.
func Read(path string) []byte { return Get(os.ReadFile(path)) }

// Write writes a file, and any folders that it needs.
func Write(path string, data []byte) {
	Do(os.MkdirAll(filepath.Dir(path), 0o755))
	Do(os.WriteFile(path, data, 0o644))
}

// Run runs a program with more variables in its environment, and returns what it printed.
func Run(env []string, name string, args ...string) string {
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		fail(fmt.Errorf("%s: %w", cmd, err))
	}
	return strings.TrimSpace(string(out))
}
