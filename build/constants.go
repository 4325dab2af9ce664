package main

import (
	"beholder/internal/measure/batch"
	"beholder/internal/measure/block"
	"beholder/internal/photo"
	"beholder/internal/publish/colour"
	"beholder/internal/rating"
	"beholder/internal/rating/finding"
	"beholder/internal/rating/kind"
)

// addConstants gives the page the command line's colours, its rules for picking files out of a folder, and its
// names for layers, kinds and measures, all of which the page needs before any wasm has loaded.
func (s *site) addConstants() {
	rgba := func(palette *colour.Palette) (bytes []byte) {
		for _, c := range palette {
			bytes = append(bytes, c.R, c.G, c.B, c.A)
		}
		return bytes
	}
	s.constants["PALETTES"] = map[string][]byte{
		"local":     rgba(colour.Sequential()),
		"influence": rgba(colour.Diverging()),
	}
	s.constants["FOLDER_RULES"] = map[string]any{
		"endings":     photo.Extensions,
		"clutter":     batch.ClutterNames,
		"mapsSuffix":  batch.MapsSuffix,
		"modelFormat": rating.Format,
	}
	plurals := map[kind.Kind]string{}
	for _, k := range kind.All {
		plurals[k] = k.Plural()
	}
	var measures []map[string]string
	for _, m := range block.ClassicMeasures {
		measures = append(measures, map[string]string{"name": m.Name, "meaning": m.Meaning})
	}
	s.constants["GROUPS"] = finding.Groups
	s.constants["KINDS"] = plurals
	s.constants["CLASSIC_MEASURES"] = measures
}
