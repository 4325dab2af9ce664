package effect

import (
	"cmp"
	"slices"
	"strings"

	"beholder/internal/rating/versions"
)

const mostVersions = 30

// wording names the varied column, and its unit, in a sentence.
type wording struct{ called, step string }

// made is what a table of stimuli says of each showing.
type made struct {
	sources, series, keys []string
	sham, original        []bool
	zero                  string // the varied column's text for an unchanged picture, if that is known
}

var truth = map[string]bool{"true": true, "yes": true, "1": true, "false": false, "no": false, "0": false, "": false}

func isTrue(text string) bool { return truth[strings.ToLower(text)] }

func isUnclear(text string) bool {
	_, known := truth[strings.ToLower(text)]
	return !known
}

// readStimuli reads the columns of stimuli.csv or transforms.csv, and names any that the request leaves open.
func (d *design) readStimuli() (m made) {
	for _, text := range d.optional("sham") {
		m.sham, m.original, m.series = append(m.sham, isTrue(text)), append(m.original, false), append(m.series, "")
	}
	m.keys = d.optional("")
	// A few sources with hundreds of pictures each are archives, and not originals.
	sources := slices.Compact(slices.Sorted(slices.Values(d.optional("source"))))
	if d.has("source") && (d.has("source_key") || len(d.table.Pictures) <= mostVersions*len(sources)) {
		d.Within = cmp.Or(d.Within, "source")
	}
	if d.Within == "source" {
		m.keys = d.optional("source_key")
	}
	amount, series, words := "shift", []string{"layer", "free"}, wording{"sparsity", "SD of shift"}
	if d.Vary == "by" || !d.has(amount) {
		amount, series, words = "by", []string{"from", "to", "change"}, wording{"the transform", "1% of it"}
	}
	if !d.has("source") || !d.has(amount) {
		return m
	}
	if d.Vary = cmp.Or(d.Vary, amount); strings.HasPrefix(d.Vary, amount) {
		m.zero = "0"
	}
	if d.Vary == amount && (d.has(series[0]) || d.called == "") {
		d.wording = words
	}
	if amounts, labels := code(d.optional(amount)); labels == nil {
		d.amounts = amounts
	}
	for i, amount := range d.amounts {
		m.original[i] = amount == 0 && !m.sham[i]
	}
	for _, name := range slices.DeleteFunc(series, func(name string) bool { return name == d.Vary }) {
		for i, text := range d.optional(name) {
			if name == "free" && isTrue(text) {
				m.series[i] += " free"
			} else if name != "free" && text != "" {
				m.series[i] = strings.TrimSpace(m.series[i] + " " + versions.BaseName(text))
			}
		}
	}
	return m
}

// nameSources gives a source that was itself shown, and so has no row in the table, the values of an original.
func (m *made) nameSources(sources, varied, pictures []string) {
	m.sources = versions.Identify(sources, m.keys)
	byName := map[string]string{}
	for i, source := range sources {
		byName[versions.BaseName(source)] = m.sources[i]
	}
	for i, picture := range pictures {
		if source := byName[versions.BaseName(picture)]; m.sources[i] == "" && source != "" {
			m.sources[i], varied[i], m.original[i] = source, cmp.Or(varied[i], m.zero), true
		}
	}
}
