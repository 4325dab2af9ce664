package option

import (
	"fmt"
	"strings"

	"beholder/internal/sheet/cell"
)

// Scale is what the Levels say: the number for each word or key.
type Scale struct {
	IsOrder bool // the numbers are places in the list
	numbers map[string]string
}

// Scale reads the Levels.
func (o Options) Scale() Scale {
	s := Scale{numbers: map[string]string{}}
	for i, level := range o.Levels {
		word, number, _ := strings.CutLast(level, "=")
		if number = strings.TrimSpace(number); !cell.IsNumber(number) {
			word, number, s.IsOrder = level, fmt.Sprint(i+1), true
		}
		s.numbers[levelKey(word)] = number
	}
	delete(s.numbers, "")
	return s
}

// Unlike cell.Key it takes nothing for a gap, since "--" or "None" may be a point of the scale.
func levelKey(text string) string { return cell.Fold(cell.Identifier(strings.TrimSpace(text))) }

// Number returns the number for an answer, or "" if it is not listed.
func (s Scale) Number(text string) string {
	if number, isListed := s.numbers[levelKey(text)]; isListed {
		return number
	}
	return s.numbers[levelKey(cell.Bare(text))]
}

// Has tells whether an answer is listed.
func (s Scale) Has(text string) bool { return len(s.numbers) > 0 && s.Number(text) != "" }
