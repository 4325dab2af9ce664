package main

import (
	"github.com/spf13/cobra"

	"beholder/internal/papers/typicality/abstract"
	"beholder/internal/papers/typicality/writeup"
	"beholder/internal/publish/report"
)

func init() {
	p, offsets := abstract.Defaults(), writeup.PaperOffsets
	var out string
	cmd := &cobra.Command{
		Use:   "simulate --out DIR",
		Short: "Simulate the abstract typicality model",
		Long: `Simulate the abstract typicality model of Ryali & Yu (2018), and write their
Figs 1b, 1c, 1f, 2c and 5 as SVG, PDF and CSV, with a page that shows them.

Fig 5 uses synthetic ages; "beholder faces study" draws it from real ones.`,
		Example: "  beholder simulate --out simulation --group-sd 0.8",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := p.Validate(); err != nil {
				return err
			}
			if err := report.CheckFolder(out, "simulate"); err != nil {
				return err
			}
			results, err := p.Run(software)
			if err != nil {
				return err
			}
			return publication{dir: out}.publish(cmd, writeup.Simulation{Results: results, Offsets: offsets}.Report())
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&out, "out", "o", "", "`folder` for the report")
	flags.Uint64Var(&p.Seed, "seed", p.Seed, "seed of the random draws")
	flags.IntVar(&p.Trials, "trials", p.Trials, "draws behind each mean")
	flags.IntVar(&p.Dims, "dims", p.Dims, "dimensions of the face space")
	flags.IntVar(&p.Subspace, "subspace", p.Subspace, "dimensions that are attended to")
	flags.IntVar(&p.Faces, "faces", p.Faces, "most faces in an average (Fig 1b)")
	flags.IntVar(&p.Blends, "blends", p.Blends, "steps from one parent to the other, an odd number (Fig 1c)")
	flags.IntVar(&p.Familiar, "familiar", p.Familiar, "number of familiar faces (Fig 1f)")
	flags.Float64Var(&p.FamiliarShare, "familiar-share", p.FamiliarShare, "their share of all the faces met")
	flags.IntVar(&p.Features, "features", p.Features, "extreme dimensions remembered of each")
	flags.Float64Var(&p.FeatureSD, "feature-sd", p.FeatureSD, "standard deviation of a remembered dimension")
	flags.Float64Var(&offsets.Familiar, "familiar-offset", offsets.Familiar, "added to the bars of Fig 1f")
	flags.Float64Var(&p.GroupMean, "group-mean", p.GroupMean, "the two groups lie at plus and minus this (Fig 2c)")
	flags.Float64Var(&p.GroupSD, "group-sd", p.GroupSD, "standard deviation of a group on that dimension")
	flags.Float64Var(&offsets.Group, "group-offset", offsets.Group, "added to the bars of Fig 2c")
	flags.IntVar(&p.Ages, "ages", p.Ages, "number of synthetic ages (Fig 5)")
	flags.Float64Var(&p.AgeMean, "age-mean", p.AgeMean, "their mean")
	flags.Float64Var(&p.AgeSD, "age-sd", p.AgeSD, "their standard deviation")
	flags.Float64Var(&p.AgeBoundary, "age-boundary", p.AgeBoundary, `the task is "older than this?"`)
	flags.Float64Var(&p.AgeNoise, "age-noise", p.AgeNoise, "error of a perceived age, in years")
	addCommand(root, cmd, "out")
}
