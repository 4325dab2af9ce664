package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"beholder/internal/publish/output"
)

// clearStdout sends what a command prints to standard error, if its result goes to standard output.
func clearStdout(cmd *cobra.Command) {
	for _, name := range []string{"out", "predictions"} {
		if flag := cmd.Flags().Lookup(name); flag != nil && output.IsStdout(flag.Value.String()) {
			os.Stdout = os.Stderr
		}
	}
}

// checkEnding refuses a file whose name would misstate what it holds. The first ending is the one to suggest.
func checkEnding(path, what string, endings ...string) error {
	if output.IsStream(path) || slices.Contains(endings, strings.ToLower(filepath.Ext(path))) {
		return nil
	}
	return fmt.Errorf("%s: %s, so the name must end in %s", path, what, endings[0])
}
