package experiment

import (
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"beholder/internal/compute/atomicfile"
	"beholder/internal/publish/output"
)

// Command marks the folder as a result of this package.
const Command = "experiment"

// BuiltDir is where a checkout keeps the bundled page, for the next binary to embed.
const BuiltDir = "internal/stimuli/experiment/built"

// textDir, in a site, holds what participants read. It is the researcher's to edit.
const textDir = "text"

// A pattern must match something, so the first also takes the folder's .gitignore.
//
//go:embed built/*.* template
var embedded embed.FS

var pageFiles = []string{"built/experiment.js", "built/experiment.css", "template/licences.txt", "template/index.html"}

// Limits of a Plan. A scale ends at 9 so that one key gives any answer.
const (
	maxPoints        = 9
	minSize, maxSize = 100, 4096
)

// Plan is what a researcher asks of an experiment.
type Plan struct {
	Task         Task
	Points, Size int
	Seed         uint64
	// Practice lists image files. The sample photos stand in if there are none.
	Practice []string
	Where    []string // the conditions that a row of the stimuli's table must meet
	Jobs     int
}

// check finds the faults that need no picture.
func (p Plan) check() error {
	switch {
	case p.Points < 2 || p.Points > maxPoints:
		return fmt.Errorf("a scale has from 2 to %d points, not %d", maxPoints, p.Points)
	case p.Size < minSize || p.Size > maxSize:
		return fmt.Errorf("a picture's size runs from %d to %d pixels, not %d", minSize, maxSize, p.Size)
	case p.Task == Choice && len(p.Practice) == 1:
		return fmt.Errorf("%s: a choice needs two pictures to practise on", p.Practice[0])
	}
	if _, err := fs.Stat(embedded, pageFiles[0]); err != nil {
		return errors.New("this binary was built without the experiment's page; build it with `make`")
	}
	return nil
}

// Write makes a site that shows the images in dir. It returns the design, and notes on what was left out.
func Write(site, dir string, images []string, plan Plan) (design *Design, notes []string, err error) {
	if isWithin(dir, site) {
		const text = "%s holds the stimuli, whose names a site must not give away; choose another folder"
		return nil, nil, fmt.Errorf(text, site)
	}
	if err := plan.check(); err != nil {
		return nil, nil, err
	}
	stimuli, err := ReadStimuli(dir, images, plan.Where, plan.Task)
	if err != nil {
		return nil, nil, err
	}
	folder, err := output.OpenFolder(site, Command, images...)
	if err != nil {
		return nil, nil, err
	}
	defer folder.Close()
	practice, err := writePractice(folder, plan)
	if err := errors.Join(err, writePictures(folder, slices.Concat(stimuli.Sources...), plan)); err != nil {
		return nil, nil, err
	}
	design = &Design{Task: plan.Task, Points: plan.Points, Size: plan.Size, Seed: plan.Seed}
	design.Cycles, design.Lists = plan.Task.latinSquare(stimuli.Sources)
	design.Practice = plan.Task.practice(practice)
	design.ID = fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, design)))

	described, _ := json.Marshal(design) // it holds only numbers and text
	err = folder.Write(designName, described)
	for _, file := range pageFiles {
		err = errors.Join(err, copyEmbedded(folder, path.Base(file), file))
	}
	if err != nil {
		return nil, nil, err
	}
	return design, stimuli.Notes, folder.Commit()
}

func copyEmbedded(folder *output.Folder, name, file string) error {
	data, err := embedded.ReadFile(file)
	if err != nil {
		return err
	}
	return folder.Write(name, data)
}

// WriteTexts drafts those of a site's texts that it lacks, and names all four. A text
// that is there is never replaced, since it may be what an ethics board approved.
func WriteTexts(site string, task Task) (paths []string, err error) {
	for _, name := range []string{"consent", string(task) + "-instructions", string(task) + "-question", "thanks"} {
		text := filepath.Join(site, textDir, name+".md")
		if _, missing := os.Lstat(text); missing != nil {
			draft, _ := embedded.ReadFile("template/text/" + name + ".md")
			err = errors.Join(err, atomicfile.WriteFile(text, draft))
		}
		paths = append(paths, text)
	}
	return paths, err
}
