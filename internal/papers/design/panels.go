package design

import (
	"fmt"
	"slices"

	"beholder/internal/rating/copies"
	"beholder/internal/sheet"
	"beholder/internal/stats"
	"beholder/internal/trial"
)

const (
	// A panel of fewer images has a level that is only their noise.
	leastPanel = 3
	// Panels that a few images or raters link count only if each has this many images.
	leastLinkedPanel = 8
	// An image that this share of all raters rated is such a link, as is a rater of this share of the images.
	linkShare = 0.9
	// With more panels than this, their levels are a sample, and not worth a covariate each.
	mostPanelColumns = 40
)

// AllowForPanels finds raters who rated separate sets of images. Nothing tells whether one set is rated higher
// for its images or for its raters, so a few panels become covariates, and many become clusters.
// It returns a note that says so, if there are any.
func (d *Design) AllowForPanels() (notes []string) {
	panels := panelsOf(d.Trials)
	if len(panels) < 2 {
		return nil
	}
	found := fmt.Sprintf("The images fall into %d sets that were rated by different panels of raters, "+
		"and one panel may be more generous than another.", len(panels))
	if len(panels) > min(mostPanelColumns, len(d.Ratings)/4) {
		d.Clusters = copies.Sets(panels).Merge(len(d.Ratings), d.Clusters)
		return []string{found + " So each set is held out as a whole, and counts once as evidence."}
	}
	for i, panel := range panels[1:] {
		name := fmt.Sprintf("panel of raters: %d (against 1)", i+2)
		column := sheet.Regressor{Name: name, Values: make([]float64, len(d.Ratings))}
		for _, image := range panel {
			column.Values[image] = 1
		}
		if d.AddCovariates(column) == nil {
			d.panelColumns++
		}
	}
	return []string{found + " So the panel is a covariate: images are compared only within a set."}
}

// HasPanels tells whether some of the covariates stand for panels of raters.
func (d Design) HasPanels() bool { return d.panelColumns > 0 }

// panelsOf lists the images of each panel. Images that every panel rated make one more.
func panelsOf(t *trial.Table) [][]int {
	if t.IsChoice() {
		sets, _ := t.Sets()
		return sets
	} else if t.Raters == nil {
		return nil
	}
	ratings := t.Merged()
	ofImage, ofRater := make([]float64, len(t.Pictures)), make([]float64, len(t.Raters))
	for _, r := range ratings {
		ofImage[r.Picture] += 1 / float64(len(t.Raters))
		ofRater[r.Rater] += 1 / float64(len(t.Pictures))
	}
	apart := connected(len(t.Pictures), slices.DeleteFunc(slices.Clone(ratings), func(r trial.Trial) bool {
		return ofImage[r.Picture] > linkShare || ofRater[r.Rater] > linkShare
	}))
	isSmall := func(panel []int) bool { return len(panel) < leastLinkedPanel }
	if len(apart) < 2 || slices.ContainsFunc(apart, isSmall) {
		return slices.DeleteFunc(connected(len(t.Pictures), ratings), func(p []int) bool { return len(p) < leastPanel })
	}
	var shared []int
	for image, share := range ofImage {
		if share > linkShare {
			shared = append(shared, image)
		}
	}
	if shared != nil {
		apart = append(apart, shared)
	}
	return apart
}

// connected groups the rated images that chains of raters join.
func connected(images int, ratings []trial.Trial) [][]int {
	byRater, isRated := copies.Sets{}, make([]bool, images)
	for _, own := range stats.Gather(len(ratings), func(i int) int { return ratings[i].Rater }) {
		for j, i := range own {
			own[j], isRated[ratings[i].Picture] = ratings[i].Picture, true
		}
		byRater = append(byRater, own)
	}
	numbers := byRater.Merge(images, nil)
	sets := stats.Gather(images, func(image int) int { return numbers[image] })
	return slices.DeleteFunc(sets, func(set []int) bool { return !isRated[set[0]] })
}
