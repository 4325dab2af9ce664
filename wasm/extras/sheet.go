//go:build js

package main

import (
	"cmp"
	"strings"

	"beholder/internal/publish/advice"
	"beholder/internal/sheet"
	"beholder/internal/sheet/option"
	"beholder/wasm/message"
)

// The settings of the page's own, beside those of package sheet.
const (
	settingGroup      advice.Setting = "group"
	settingPredictors advice.Setting = "predictors"
)

// ratingsSheet is a sheet with the photos, and what is typed or chosen in each setting's control.
type ratingsSheet struct {
	Files, Join sheet.Files
	Images      []string
	Photos      map[string]message.Records // of each of Images
	Settings    map[advice.Setting]string
}

func (r ratingsSheet) keysOf(names []string) (keys []string) {
	for _, name := range names {
		keys = append(keys, r.Photos[name].Key(name))
	}
	return keys
}

func (r ratingsSheet) options() sheet.Options {
	o := sheet.Options{
		NotRatings: []string{r.Settings[settingGroup]}, Join: r.Join, Folder: r.folder(), KeysOf: r.keysOf,
	}
	for setting, typed := range r.Settings {
		values := []string{typed}
		if setting == option.Where {
			values = strings.Split(typed, ";")
		}
		for _, value := range values {
			o = o.With(setting, strings.TrimSpace(value))
		}
	}
	return o
}

// folder is the one that all the photos came in, or else stands for the drop as a whole.
func (r ratingsSheet) folder() string {
	folder := ""
	for _, name := range r.Images {
		top, _, inFolder := strings.Cut(name, "/")
		if !inFolder || top != cmp.Or(folder, top) {
			return "."
		}
		folder = top
	}
	return folder
}

// columns lists the titles to choose from. The sheet may need one to be chosen before it can be matched.
func columns(r ratingsSheet) ([]string, error) {
	if matched, err := r.Files.Match(r.Images, r.options()); err == nil {
		return matched.Columns(), nil
	}
	return r.Files.Header(r.options()), nil
}
