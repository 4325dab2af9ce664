// Beholder measures how sparsely VGG16 encodes pictures, and what that says
// about how people rate them.
//
// Each command lives in a file of its own and adds itself to root, or to a
// group, by addCommand in an init function.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"beholder/internal/publish/advice"
	"beholder/internal/publish/output"
)

// version is also in CITATION.cff, and a release's tag must match it.
const version = "0.3.0"

var root = &cobra.Command{
	Use:   "beholder",
	Short: "Measure how cheaply a visual network encodes a picture, and relate that to ratings",
	Example: `  beholder analyze photo.jpg
  beholder analyze stimuli --out sparsity.csv
  beholder study ratings.xlsx --images stimuli --out report
  beholder serve`,
	Version:       version,
	SilenceUsage:  true,
	SilenceErrors: true,
}

var (
	weightsGroup = addGroup("weights", "Fetch, check and quantize VGG16's weights")
	facesGroup   = addGroup("faces", "Build a face space, and score, blend and study faces in it")
)

// addGroup adds a command that only holds others.
func addGroup(name, summary string) *cobra.Command {
	group := &cobra.Command{
		Use:   name,
		Short: summary,
		// Without Args and RunE, cobra takes a mistyped subcommand for success.
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	root.AddCommand(group)
	return group
}

// addCommand puts a command, whose flags are all declared, in a group. It names the flags that must be given.
func addCommand(group, cmd *cobra.Command, required ...string) {
	for _, flag := range required {
		cobra.CheckErr(cmd.MarkFlagRequired(flag))
	}
	if cmd.Flags().Lookup("out") != nil || cmd.Name() == "preview" {
		cmd.Flags().BoolVar(&output.Force, "force", false, "overwrite the files that are in the way")
	}
	checkCount := cmd.Args
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if err := checkCount(cmd, args); err != nil {
			return fmt.Errorf("%w\nusage: %s", err, cmd.UseLine())
		}
		return nil
	}
	group.AddCommand(cmd)
}

// commandsIn lists the commands that a user can run, in a group and the groups below it.
func commandsIn(group *cobra.Command) (commands []*cobra.Command) {
	for _, cmd := range group.Commands() {
		switch {
		case !cmd.IsAvailableCommand() || cmd.Name() == "completion":
		case cmd.HasSubCommands():
			commands = append(commands, commandsIn(cmd)...)
		default:
			commands = append(commands, cmd)
		}
	}
	return commands
}

func main() {
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nsee %s --help", err, cmd.CommandPath())
	})
	err := root.Execute()
	status.Clear() // a stage may have stopped short
	switch {
	case err == nil:
		return
	case caller != nil:
		caller.tell(map[string]any{"refusal": explain(err), "remedies": advice.Remedies(err)})
	default:
		say(explain(err))
	}
	os.Exit(1)
}
