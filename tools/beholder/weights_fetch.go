package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"beholder/internal/network"
	"beholder/internal/network/checkpoint"
	"beholder/internal/network/siglip"
	"beholder/internal/network/vgg"
)

func init() {
	var name network.Name
	cmd := &cobra.Command{
		Use:   "fetch",
		Short: "Download the full weights, check them, and print their path",
		Long: `Download the float32 weights from huggingface.co into the cache, and print their
path. VGG16's take 553 MB, and SigLIP's 813. A copy that is already there is
checked, and replaced if it is damaged.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			full := checkpoint.Full
			if name == siglip.Architecture.Name {
				full = checkpoint.SigLIP
			}
			if err := full.DiscardIfDamaged(); err != nil {
				return err
			}
			if err := fetchWeights(full); err != nil {
				return err
			}
			path, err := full.Path()
			if err == nil {
				_, err = fmt.Println(path)
			}
			return err
		},
	}
	addChoiceFlag(cmd, &name, "network", "whose weights", vgg.Architecture.Name, siglip.Architecture.Name)
	addCommand(weightsGroup, cmd)
}

// fetchWeights downloads full weights unless they are cached.
func fetchWeights(full checkpoint.HubFile) error {
	const megabyte = 1e6
	if full.Cached() {
		return nil
	}
	say(fmt.Sprintf("downloading %s (%d MB), once", full.Repo, full.Bytes/megabyte))
	_, err := full.Fetch(func(done, total int) { status.Set("megabytes", done/megabyte, total/megabyte) })
	return err
}
