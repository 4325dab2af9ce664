package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A call is a command as the Python and R packages give it, in JSON on standard input. So
// neither quotes for a shell, and no system limits the number of paths.
type call struct {
	Command   []string
	Arguments []string
	// Flags holds a value as it would be typed, or a list of them.
	Flags map[string]any
	// Keywords gives the caller's name for each of the command's flags, and True its word for a switch that is on.
	Keywords map[string]string
	True     string
}

// caller is nil unless a package is running the program.
var caller *call

func init() {
	root.AddCommand(&cobra.Command{Use: "call", Hidden: true, RunE: func(*cobra.Command, []string) error {
		if err := json.NewDecoder(os.Stdin).Decode(&caller); err != nil {
			return err
		}
		os.Args = append(os.Args[:1], caller.commandLine()...)
		return root.Execute()
	}})
}

func (c *call) flag(name string) *pflag.Flag {
	cmd, _, _ := root.Find(c.Command) // it gives root for an unknown command, which Execute then refuses
	return cmd.Flags().Lookup(name)
}

func (c *call) commandLine() []string {
	args := c.Command
	for name, value := range c.Flags {
		values := []string{fmt.Sprint(value)}
		if list, isList := value.([]any); isList {
			values = values[:0]
			for _, item := range list {
				values = append(values, fmt.Sprint(item))
			}
			if flag := c.flag(name); flag == nil || flag.Value.Type() != "stringArray" {
				values = []string{commaSeparated(values)}
			}
		}
		for _, text := range values {
			args = append(args, "--"+name+"="+text)
		}
	}
	return append(append(args, "--"), c.Arguments...)
}

// commaSeparated quotes an item that has a comma of its own, as pflag expects.
func commaSeparated(items []string) string {
	var line strings.Builder
	_ = csv.NewWriter(&line).WriteAll([][]string{items}) // writing to memory cannot fail
	return strings.TrimSuffix(line.String(), "\n")
}

var flagInText = regexp.MustCompile(`\B--[a-z][a-z-]*`)

// withKeywords spells each flag that a text mentions as the caller's keyword.
func (c *call) withKeywords(text string) string {
	return flagInText.ReplaceAllStringFunc(text, func(mention string) string {
		keyword, known := c.Keywords[mention[2:]]
		switch flag := c.flag(mention[2:]); {
		case !known || flag == nil:
			return mention
		case flag.Value.Type() == "bool":
			return keyword + "=" + c.True
		}
		return keyword + "="
	})
}

// tell writes an event among the notes on standard error, marked as in a JSON text sequence.
func (c *call) tell(event map[string]any) {
	line, _ := json.Marshal(event) // it holds only text and whole numbers
	fmt.Fprintf(os.Stderr, "\x1e%s\n", line)
}
