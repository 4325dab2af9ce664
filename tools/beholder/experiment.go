package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"beholder/internal/stimuli/experiment"
)

func init() {
	cmd := &cobra.Command{
		Use:   "experiment DIR --task rating|choice --out SITE",
		Short: "Turn a folder of stimuli into an experiment for a browser",
		Long: `Turn a folder of stimuli into an experiment for a browser.

DIR's stimuli.csv or transforms.csv says which pictures are versions of one source. Each
participant meets every source once, to rate one version or to choose between two. SITE
is a static site on jsPsych, for beholder serve, JATOS or any web host.`,
		Example: `  beholder experiment stimuli --task rating --out site
  beholder serve site`,
		Args: cobra.ExactArgs(1),
	}
	var plan experiment.Plan
	var out string
	flags := cmd.Flags()
	const taskUsage = "rate one picture, or choose between two"
	addChoiceFlag(cmd, &plan.Task, "task", taskUsage, experiment.Rating, experiment.Choice)
	flags.IntVar(&plan.Points, "points", 7, "the scale of a rating runs from 1 to `N`")
	flags.IntVar(&plan.Size, "size", 600, "every picture's longer side on screen, in `PIXELS`")
	flags.Uint64Var(&plan.Seed, "seed", 1, "with a participant's code, decides their order of trials")
	flags.StringArrayVar(&plan.Where, "where", nil,
		"show only the table's rows that meet `COLUMN=A[,B]` or COLUMN!=A[,B]")
	flags.StringArrayVar(&plan.Practice, "practice", nil,
		"an image or folder to practise on (`PATH`), in place of three samples")
	flags.StringVarP(&out, "out", "o", "", "the folder for the `SITE`")
	addJobsFlag(cmd, &plan.Jobs)
	cmd.RunE = func(_ *cobra.Command, args []string) error { return runExperiment(out, args[0], plan) }
	addCommand(root, cmd, "out")
}

func runExperiment(site, dir string, plan experiment.Plan) error {
	images, err := findImages([]string{dir}, experiment.Command)
	if err == nil && plan.Practice != nil {
		plan.Practice, err = findImages(plan.Practice)
	}
	if err != nil {
		return err
	}
	design, notes, err := experiment.Write(site, dir, images, plan)
	if err != nil {
		return err
	}
	texts, err := experiment.WriteTexts(site, plan.Task)
	if err != nil {
		return err
	}
	say(notes...)
	const counts = "Trials for each participant: %d. Lists: %d, so recruit a multiple of %[2]d.\n"
	fmt.Printf(counts, len(design.Cycles), design.Lists)
	fmt.Printf("Put your own words in %s.\nThen run it with: beholder serve %s\n", strings.Join(texts, ", "), site)
	return nil
}
