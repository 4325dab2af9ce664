package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func init() {
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		clearStdout(cmd)
		return checkFlags(cmd, os.Args[1:])
	}
}

// checkFlags refuses, for every command, what pflag lets pass in silence: a
// second value that would replace the first, and NaN or infinity as a number.
func checkFlags(cmd *cobra.Command, args []string) error {
	if cmd.DisableFlagParsing { // completion, whose arguments are unfinished
		return nil
	}
	flags, given := pflag.NewFlagSet("", pflag.ContinueOnError), map[*pflag.Flag]string{}
	flags.AddFlagSet(cmd.Flags())
	return flags.ParseAll(args, func(flag *pflag.Flag, value string) error {
		_, isList := flag.Value.(pflag.SliceValue)
		if earlier, twice := given[flag]; twice && !isList && value != earlier {
			return fmt.Errorf("--%s is given twice, as %q and as %q; give it once", flag.Name, earlier, value)
		}
		given[flag] = value
		if strings.HasPrefix(flag.Value.Type(), "float") && slices.ContainsFunc(strings.Split(value, ","), notFinite) {
			return fmt.Errorf("--%s takes finite numbers, not %q", flag.Name, value)
		}
		return nil
	})
}

func notFinite(text string) bool {
	number, _ := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return math.IsNaN(number) || math.IsInf(number, 0)
}

// parsedFlag is a flag whose text a function checks and stores.
type parsedFlag struct {
	kind, text string // as the help shows them
	parse      func(text string) error
}

func (f *parsedFlag) Type() string   { return f.kind }
func (f *parsedFlag) String() string { return f.text }

func (f *parsedFlag) Set(text string) error {
	f.text = text
	return f.parse(text)
}

// addChoiceFlag adds a flag that takes one of a few words, which the shell can complete. The first is the default.
func addChoiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, choices ...T) {
	*value = choices[0]
	words := make([]string, len(choices))
	for i, word := range choices {
		words[i] = string(word)
	}
	cmd.Flags().Var(&parsedFlag{strings.Join(words, "|"), words[0], func(word string) error {
		if *value = T(word); !slices.Contains(words, word) {
			return fmt.Errorf("choose one of %s", strings.Join(words, ", "))
		}
		return nil
	}}, name, usage)
	completeWith(cmd, name, words)
}

func completeWith(cmd *cobra.Command, flag string, words []string) {
	completions := cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, completions))
}

// positive is a flag that takes a whole number from 1 up.
func positive(value *int) pflag.Value {
	return &parsedFlag{"N", strconv.Itoa(*value), func(text string) (err error) {
		if *value, err = strconv.Atoi(text); err != nil || *value < 1 {
			return errors.New("give a whole number, 1 or more")
		}
		return nil
	}}
}

// addJobsFlag adds --jobs, which defaults to the cores that the process may use.
func addJobsFlag(cmd *cobra.Command, jobs *int) {
	*jobs = runtime.GOMAXPROCS(0)
	cmd.Flags().VarP(positive(jobs), "jobs", "j", "images to work on at once")
}
