package main

import (
	"errors"
	"regexp"
	"slices"

	"beholder/build/must"
	"beholder/internal/rating"
)

// credits fills web/pages/credits.html from the files that hold each fact.
type credits struct {
	Version, Licence, Year, Authors, Weights string
	Cards                                    []rating.Card
}

func (s *site) addCredits() page {
	citation, licence := must.Read("CITATION.cff"), must.Read("LICENSE")
	release := regexp.MustCompile(`(?ms)^version: (\S+).*^license: (\S+)`).FindStringSubmatch(string(citation))
	copyright := regexp.MustCompile(`Copyright \(c\) (\d+) (.+)`).FindStringSubmatch(string(licence))
	if release == nil || copyright == nil {
		must.Do(errors.New("CITATION.cff needs a version and a license, and LICENSE a copyright line"))
	}
	c := credits{release[1], release[2], copyright[1], copyright[2], s.origin.Weights, nil}
	for _, model := range s.models {
		if !slices.Contains(c.Cards, model.Card) {
			c.Cards = append(c.Cards, model.Card)
		}
	}
	s.addAsset("licence.txt", licence)
	return newPage("credits", c)
}
