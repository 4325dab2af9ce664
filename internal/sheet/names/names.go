// Package names finds the image file that a cell names.
package names

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"beholder/internal/sheet/cell"
)

// name is an image's path, on disk or in a cell, in lower case and in parts.
type name struct {
	folders   []string // innermost first
	stem, ext string
}

func parseName(text string) name {
	parts := strings.Split(strings.ReplaceAll(cell.Fold(text), `\`, "/"), "/")
	slices.Reverse(parts)
	n := name{folders: slices.DeleteFunc(parts[1:], func(part string) bool { return part == "" || part == "." })}
	if ext := path.Ext(parts[0]); slices.Contains(cell.ExtensionEnds(ext), len(ext)) {
		n.ext = ext
	}
	n.stem = strings.TrimSpace(strings.TrimSuffix(parts[0], n.ext))
	return n
}

// folder is the innermost, or "".
func (n name) folder() string { return strings.Join(n.folders[:min(len(n.folders), 1)], "") }

// conflicts tells whether two names must be of different files.
func (n name) conflicts(other name) bool {
	shared := min(len(n.folders), len(other.folders))
	return n.stem != other.stem || n.ext != "" && other.ext != "" && n.ext != other.ext ||
		!slices.Equal(n.folders[:shared], other.folders[:shared])
}

// A token is a run of digits, or one of letters.
var token, digits = regexp.MustCompile(`\d+|[\pL\pM\p{So}]+`), regexp.MustCompile(`\d+`)

// plainTokens undoes what R does to a column's name (X001, Acorns.1) and a
// spreadsheet to a name that is a number (7 for 007).
func plainTokens(stem string) []string {
	if len(stem) > 1 && stem[0] == 'x' && cell.IsDigits(stem[1:2]) {
		stem = stem[1:]
	}
	tokens := token.FindAllString(stem, -1)
	for i, text := range tokens {
		tokens[i] = plain(text)
	}
	return tokens
}

func plain(token string) string {
	if cell.IsDigits(token) {
		return "#" + strings.TrimLeft(token, "0")
	}
	return token
}

// spelling is the same for names that differ only in their punctuation and leading zeros.
func spelling(stem string) string { return strings.Join(plainTokens(stem), "") }

// Like returns a test of whether a text is a file's name, or is numbered as some names are.
func Like(names []string) func(string) bool {
	patternOf := func(text string) string {
		return strings.Join(token.Split(digits.ReplaceAllString(text, "#"), -1), "a")
	}
	patterns := map[string]bool{}
	for _, name := range names {
		patterns[patternOf(name)] = true
	}
	return func(text string) bool {
		return cell.HasExtension(text) || cell.HasDigit(text) && patterns[patternOf(text)]
	}
}
