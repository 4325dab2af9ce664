//go:build js

package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"beholder/internal/measure/block"
	"beholder/internal/publish/advice"
	"beholder/internal/rating"
	"beholder/internal/rating/fitting"
)

type fitted struct {
	Model          []byte
	Images         int    // that it was fitted to
	Accuracy       string // in plain words
	Notes, Summary []string
	Warnings       []string // about the sheet
}

// fit makes a rating model as `beholder fit` does.
func fit(r ratingsSheet) (fitted, error) {
	ratings, err := r.Files.Ratings(r.Images, r.options())
	if err != nil {
		return fitted{}, err
	}
	options := fitting.Options{
		Group: r.Settings[settingGroup],
		Card:  rating.Card{Title: ratings.File},
		Seed:  fitting.DefaultSeed,
	}
	for end := range strings.FieldsSeq(strings.ReplaceAll(r.Settings[fitting.SettingScale], ",", " ")) {
		number, err := strconv.ParseFloat(end, 64)
		if err != nil {
			remedy := advice.Remedy{Action: "give two numbers with a comma between them", Setting: fitting.SettingScale}
			return fitted{}, advice.With(fmt.Errorf("%q is no end of a scale", end), remedy)
		}
		options.Scale = append(options.Scale, number)
	}
	var images []block.Measures
	for _, name := range ratings.Images {
		measures, origin, err := r.Photos[name].Open()
		if err != nil {
			return fitted{}, err
		}
		images, options.Origin = append(images, measures), origin
	}
	byDefault := block.Features
	if options.Origin.SigLIP != "" {
		byDefault = block.SigLIP
	}
	options.Predictors = block.List{cmp.Or(block.Name(r.Settings[settingPredictors]), byDefault)}
	result, err := fitting.Fit(ratings, images, options)
	if err != nil {
		return fitted{}, err
	}
	notes, warnings := ratings.Notes(), ratings.Warnings() // the notes end with the warnings
	file, err := result.Model.Bytes()
	return fitted{
		Model:    file,
		Images:   len(images),
		Accuracy: result.Model.About().Accuracy,
		Notes:    append(notes[:len(notes)-len(warnings)], result.Notes...),
		Warnings: warnings,
		Summary:  fitting.Summary(result.Model),
	}, err
}
