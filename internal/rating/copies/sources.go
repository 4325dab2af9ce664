package copies

import (
	"slices"

	"beholder/internal/rating/versions"
	"beholder/internal/stats/ridge"
)

// WithSources joins the versions of each source, and the source itself, as if they were copies: they may look
// different, but are rated much alike. It takes the pictures of known sources out of any set that mixes those. Among
// other kinds of picture, one studio's portraits look as alike as copies do, and what is known of them counts for more.
func (s Sets) WithSources(pictures []string) Sets {
	sources := versions.SourcesOf(pictures)
	isKnown := func(image int) bool { return sources[image] != "" }
	var kept Sets
	for _, set := range s {
		first := slices.IndexFunc(set, isKnown)
		ofOtherSource := func(image int) bool { return isKnown(image) && sources[image] != sources[set[first]] }
		if slices.ContainsFunc(set, ofOtherSource) {
			set = slices.DeleteFunc(slices.Clone(set), isKnown)
		}
		if len(set) > 1 {
			kept = append(kept, set)
		}
	}
	return setsOf(kept.Merge(len(pictures), ridge.GroupsOf(sources)))
}
