// Package copies finds the images of a set that show one picture: the same
// file, or one that was resized, recompressed, mirrored or slightly cropped.
// A model that is tested on a copy of what it learned from looks better than it is.
package copies

import (
	"fmt"
	"slices"
	"strings"

	"beholder/internal/rating/versions"
	"beholder/internal/stats"
)

// Sets lists the images of each picture that has more than one, in order.
type Sets [][]int

// mostCopies is the size above which a set may rather be a family of pictures.
const mostCopies = 16

// find judges likeness against the whole collection's variety, by which one
// studio's portraits among landscapes are all alike. So a set that looks like
// such a family is searched again, as a collection of its own.
//
// among finds the copies among some images, and numbers them by their places in that list.
// varied reports whether they differ more than one picture's copies could.
func find(count int, among func(images []int) Sets, varied func(images []int) bool) Sets {
	var found Sets
	for todo := (Sets{stats.Indices(count)}); len(todo) > 0 && count > 1; todo = todo[1:] {
		images := todo[0]
		for _, set := range among(images) {
			set = stats.Pick(images, set)
			family := len(set) > max(count/3, 4) || len(set) > mostCopies && varied(set)
			if family && len(set) < len(images) {
				todo = append(todo, set)
			} else {
				found = append(found, set)
			}
		}
	}
	slices.SortFunc(found, slices.Compare)
	return found
}

// Merge numbers the images so that those in one set, and those in one of the
// given groups, share a number. groups may be nil.
func (s Sets) Merge(images int, groups []int) []int {
	joined := forest(stats.Indices(images))
	for _, set := range slices.Concat(s, stats.Partition(groups)) {
		for _, image := range set[1:] {
			joined.join(set[0], image)
		}
	}
	return joined.roots()
}

// setsOf gathers the images that share a number.
func setsOf(numbers []int) Sets {
	return slices.DeleteFunc(stats.Partition(numbers), func(set []int) bool { return len(set) == 1 })
}

// Cross reports whether most images have a copy in another group, as when each
// session shows the same pictures. Such groups are not kinds of picture, and
// holding one out would test a model on what it has learned.
func (s Sets) Cross(groups []int) bool {
	crossing := 0
	for _, set := range s {
		if groups != nil && slices.ContainsFunc(set, func(image int) bool { return groups[image] != groups[set[0]] }) {
			crossing += len(set)
		}
	}
	return 2*crossing > len(groups)
}

// CrossNote tells a reader why the groups of a column that the copies Cross were set aside.
func CrossNote(column string) string {
	return fmt.Sprintf("The groups of %q show the same pictures, so pictures were held out in place of groups.", column)
}

// Note names the copies for a reader, and is empty if there are none.
func (s Sets) Note(names []string) string {
	const mostSets, mostImages = 20, 6
	if len(s) == 0 {
		return ""
	}
	images, lists := 0, make([]string, len(s))
	for i, set := range s {
		images, lists[i] = images+len(set), joinFirst(stats.Pick(names, set), mostImages, " = ")
	}
	note := fmt.Sprintf("%d images look like copies or near copies of others, and are kept in one fold with them: %s.",
		images, joinFirst(lists, mostSets, "; "))
	if slices.ContainsFunc(names, versions.HasMadeName) {
		note = "Some images were sculpted or transformed, but these figures mostly compare their sources. For the " +
			"effect of the change itself, study them as an experiment, with their table. " + note
	}
	return note
}

func joinFirst(items []string, most int, separator string) string {
	if len(items) <= most {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s%s%d more", strings.Join(items[:most], separator), separator, len(items)-most)
}

// A forest holds each image's parent. The root of a tree is its first image.
type forest []int

func (f forest) root(image int) int {
	for f[image] != image {
		f[image] = f[f[image]]
		image = f[image]
	}
	return image
}

func (f forest) join(a, b int) {
	a, b = f.root(a), f.root(b)
	f[max(a, b)] = min(a, b)
}

func (f forest) roots() []int {
	for image := range f {
		f[image] = f.root(image)
	}
	return f
}
