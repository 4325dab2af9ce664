package main

import (
	"github.com/spf13/cobra"

	"beholder/internal/measure/batch"
	"beholder/internal/photo"
	"beholder/internal/publish/output"
)

func init() {
	var resize photo.Resize
	cmd := &cobra.Command{
		Use:     "preview IMAGE OUT.png",
		Short:   "Save the 224x224 pixels that the network sees",
		Example: "  beholder preview photo.jpg seen.png",
		Args:    cobra.ExactArgs(2),
		RunE:    func(_ *cobra.Command, args []string) error { return preview(args[0], args[1], resize) },
	}
	addResizeFlag(cmd, &resize)
	addCommand(root, cmd)
}

func preview(source, out string, resize photo.Resize) error {
	if err := output.Check(out, "preview", source); err != nil {
		return err
	}
	if err := checkEnding(out, "the preview is a PNG", ".png"); err != nil {
		return err
	}
	in, err := batch.Input(source, resize)
	if err != nil {
		return err
	}
	return output.WriteFile(out, "preview", output.PNG(in.Image()))
}
