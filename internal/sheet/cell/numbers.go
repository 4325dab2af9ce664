// Package cell says what the text of one cell or title means, and quotes it for messages.
package cell

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Number reads a number with either decimal mark.
func Number(text string) (float64, bool) {
	// ParseFloat alone would also take "inf", "0x1p3" and "1_000".
	for _, r := range text {
		if (r < '0' || r > '9') && !strings.ContainsRune(".,-−+eE", r) {
			return 0, false
		}
	}
	value, err := strconv.ParseFloat(strings.Replace(strings.Replace(text, ",", ".", 1), "−", "-", 1), 64)
	return value, err == nil && math.Abs(value) < 1e100
}

// IsNumber tells whether Number reads a text.
func IsNumber(text string) bool {
	_, ok := Number(text)
	return ok
}

const numeral = `([-+−]?\d+(?:[.,]\d+)?)`

// wrappings are the ways in which a program puts something around an answer.
var wrappings = []*regexp.Regexp{
	regexp.MustCompile(`^\[\s*['"]?(-?[\d.]+)['"]?\s*\]$`),            // ['3'], PsychoPy's list of keys
	regexp.MustCompile(`^(?:\[')?num_(\d)(?:'\])?$`),                  // a key of the number pad
	regexp.MustCompile(`^` + numeral + `[\s\-–—=:.)(]+\pL[^\d]*$`),    // 1 - Not at all
	regexp.MustCompile(`^\pL[^\d]*[(\[]` + numeral + `[)\]]$`),        // Not at all (1)
	regexp.MustCompile(`^\pL[^\d]*(?:\s[-–—=]\s|\n)` + numeral + `$`), // Not at all - 1
}

// Bare returns the number in an answer such as "1 - Not at all", or else the text.
func Bare(text string) string {
	if IsNumber(text) || !HasDigit(text) || IsDate(text) || HasExtension(text) {
		return text
	}
	for _, wrapping := range wrappings {
		if found := wrapping.FindStringSubmatch(text); found != nil {
			return found[1]
		}
	}
	return text
}

// IsAnswer tells whether a text holds a number, or a formula that stands for one.
func IsAnswer(text string) bool { return IsNumber(Bare(text)) || IsFormula(text) }

// IsCode knows the codes of LimeSurvey's answers, such as A3, which are numbered in the order of the choices.
func IsCode(text string) bool { return code.MatchString(text) }

var code = regexp.MustCompile(`^(?:AO?|L)(\d{1,3})$`)

// WithoutCode returns a code's number, or any other text as it is.
func WithoutCode(text string) string { return code.ReplaceAllString(text, "$1") }

// IsFormula knows what a workbook's cell is read as if its result was not saved.
func IsFormula(text string) bool { return strings.HasPrefix(text, "=") }

// IsWord tells whether a text is neither an answer nor missing.
func IsWord(text string) bool { return !IsMissing(text) && !IsAnswer(text) }

// HasDigit tells whether any character is from 0 to 9.
func HasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// IsDigits tells whether every character is.
func IsDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

const month = `(jan|feb|fév|mar|mär|mrz|apr|avr|may|mai|mei|jun|juin|jul|juil|aug|août|sept?|o[ck]t|nov|d[eé][cz])\.?`

// IsDate knows what a spreadsheet makes of 3.5, 3-5, 3/5 or 3:5 where it expects another decimal mark.
var IsDate = regexp.MustCompile(`(?i)^(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}([ T].*)?|\d\d?(:\d\d){1,2}( [ap]m)?` +
	`|\d\d?[-. ]+` + month + `([-. ]\d+)?|` + month + `[- ]\d+)$`).MatchString

var thousands = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}[,.]\d{3}$`)

// CouldBeThousands tells whether a number reads either way, as 1,234 does.
func CouldBeThousands(text string) bool {
	mark := len(text) - 4
	return mark > 0 && (text[mark] == ',' || text[mark] == '.') && thousands.MatchString(text)
}

// IsMissing knows how R, pandas, Excel, SPSS, databases and people mark a gap.
func IsMissing(text string) bool {
	if text != "" && '0' <= text[0] && text[0] <= '9' || len(text) > len("undefined") {
		return false
	}
	switch strings.ToLower(text) {
	case "", "na", "n/a", "n.a.", "<na>", "nan", "null", "none", "undefined", "[]", `\n`, ".", "-", "--", "–", "—",
		"#n/a", "#null!", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#nv", "#wert!", "#valeur!":
		return true
	}
	return false
}

// IsGiven is the opposite.
func IsGiven(text string) bool { return !IsMissing(text) }

// Fold takes away letter case, and the two ways to store an accent.
func Fold(text string) string { return strings.ToLower(norm.NFC.String(text)) }

// Identifier takes away the .0 that pandas and spreadsheets add to a whole number. It never reads
// the number, which would lose the zeros of 007 and the end of a long one.
func Identifier(text string) string {
	if at := strings.LastIndexAny(text, ".,"); at > 0 && len(text)-at <= 3 && strings.Trim(text[at+1:], "0") == "" &&
		IsNumber(text) {
		return text[:at]
	}
	return text
}

// Key is the same for two labels that mean the same, and "" for a gap. "None" is a gap only among numbers.
func Key(label string) string {
	if IsMissing(label) && !strings.EqualFold(label, "none") {
		return ""
	}
	return Fold(Identifier(label))
}

// SameValue ignores letter case, how a gap is marked and how a short number is written.
func SameValue(text, value string) bool {
	const exactDigits = 15
	a, isNumber := Number(text)
	b, ok := Number(value)
	return isNumber && ok && a == b && len(text) <= exactDigits || Key(text) == Key(value) || value == "" &&
		IsMissing(text)
}

var imageExtension = regexp.MustCompile(`(?i)\.(jpe?g|jfif|png|gif|bmp|tiff?|webp|hei[cf]|avif)(\b|_)`)

// ExtensionEnds returns the offset at which each image's extension in a text ends.
func ExtensionEnds(text string) (ends []int) {
	// Most cells are numbers, which the expression would take far longer to pass over.
	if !strings.Contains(text, ".") || !strings.ContainsFunc(text, unicode.IsLetter) {
		return nil
	}
	for _, at := range imageExtension.FindAllStringSubmatchIndex(text, -1) {
		ends = append(ends, at[3])
	}
	return ends
}

// HasExtension tells whether a text holds the name of an image file.
func HasExtension(text string) bool { return ExtensionEnds(text) != nil }
