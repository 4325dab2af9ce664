package design

import (
	"fmt"

	"beholder/internal/sheet"
	"beholder/internal/stats"
	"beholder/internal/trial"
)

// Group is one of the groups to compare.
type Group struct {
	trial.Group
	Rows []int // its images' places in the design
}

// mostGroups keeps a column of ages or of names from being taken for labels.
const mostGroups = 20

// ByImages is Design.Divided for a column that describes the images.
const ByImages = "images"

// AddGroups divides the trials by a column. It returns a note on what is in no group, if anything.
func (d *Design) AddGroups(column string, level sheet.Level) (notes []string, err error) {
	split, err := d.Trials.Split(column)
	if err != nil {
		return nil, err
	} else if len(split) < 2 || len(split) > mostGroups {
		const cause = "groups are compared by a column with 2 to %d different labels, and %q has %d"
		return nil, fmt.Errorf(cause, mostGroups, column, len(split))
	}
	words := map[sheet.Level]string{sheet.OfImage: ByImages, sheet.OfRater: "raters", sheet.OfRating: "ratings"}
	d.Divided = words[level]
	rowOf, images, answers := Places(d.Trials.Pictures), len(d.Ratings), len(d.Trials.Trials)
	for _, trials := range split {
		g := Group{Group: trials}
		for _, image := range g.Pictures {
			g.Rows = append(g.Rows, rowOf[image])
		}
		d.Groups, images, answers = append(d.Groups, g), images-len(g.Rows), answers-len(g.Trials)
	}
	const unlabelled = "%s that are in no group by %q: %d."
	if level == sheet.OfImage && images > 0 {
		notes = append(notes, fmt.Sprintf(unlabelled, "Images", column, images))
	} else if answers > 0 {
		notes = append(notes, fmt.Sprintf(unlabelled, "Answers", column, answers))
	}
	return notes, nil
}

// Within returns the design of one group, which may have panels of its own.
func (d Design) Within(g Group) Design {
	within, asked := Of(g.Table), len(d.Terms)-d.panelColumns
	within.Clusters, within.Pictures = stats.Pick(d.Clusters, g.Rows), stats.Pick(d.Pictures, g.Rows)
	within.Covariates, within.Terms = stats.PickEach(d.Covariates[:asked], g.Rows), d.Terms[:asked]
	within.AllowForPanels()
	return within
}
