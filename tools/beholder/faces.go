package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"beholder/internal/face/portraits"
	"beholder/internal/stimuli/morph"
)

// addPortraitFlags adds the flags of the commands that read portraits. The run
// shows its passes as one stage, and names after a prefix each image that it cannot use.
func addPortraitFlags(cmd *cobra.Command, run *portraits.Run, byDefault, stage, prefix string) {
	const sources = "`SOURCE` of the points: auto, files (.tem, .pts or .csv beside each image) or one file for all"
	cmd.Flags().StringVar(&run.Landmarks, "landmarks", "", sources+" (default: "+byDefault+")")
	addJobsFlag(cmd, &run.Jobs)
	run.Step = func(done, total int) { status.Set(stage, done, total) }
	run.LeftOut = func(err error) { say(printable(prefix + explain(err))) }
}

// Where points come from, unless --landmarks says.
const pointsAsFound, pointsAsBuilt = "files if there are any, else auto", "as the space was built"

// addPictureFlags adds the flags of the commands that make pictures of faces.
func addPictureFlags(cmd *cobra.Command, p *morph.Pictures) {
	cmd.Flags().StringVarP(&p.Dir, "out", "o", "", "write the pictures to `DIR`")
	cmd.Flags().IntVar(&p.Width, "width", 576, "in pixels; the height is 11/9 of it")
	cmd.Flags().StringVar(&p.Background, "background", "", "show the face alone on a `COLOUR`, such as white or c0c0c0")
	addPortraitFlags(cmd, &p.Run, pointsAsFound, "portraits, then pictures", "left out ")
}

func showPicturesMade(count int, dir, list string) {
	show(fmt.Sprintf("pictures made: %d, listed in %s", count, printable(filepath.Join(dir, list))))
}

// findPortraits is findImages without the blends and transforms that lie among the photos.
func findPortraits(args []string, replaced string) (photos []string, err error) {
	var made []string
	for _, arg := range args {
		images, findErr := findImages([]string{arg})
		originals, passedOver := morph.Originals(images, replaced)
		photos, made, err = append(photos, originals...), append(made, passedOver...), errors.Join(err, findErr)
	}
	if len(made) > 0 {
		note(fmt.Errorf("passed over %d earlier blends or transforms, such as %s", len(made), made[0]))
	}
	if err == nil && len(photos) == 0 {
		err = fmt.Errorf("%s: the new pictures would replace those they are made from; choose another folder", replaced)
	}
	return photos, err
}
