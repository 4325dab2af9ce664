package main

import (
	"regexp"
	"strconv"
	"strings"

	"beholder/internal/publish/advice"
)

// explain words an error for a terminal, where each setting is the flag of its name, or for the caller.
func explain(err error) string {
	text := advice.Explain(err, asFlag)
	if caller != nil {
		return caller.withKeywords(text)
	}
	return text
}

func asFlag(remedy advice.Remedy) string {
	flag := remedy.Action + " with --" + string(remedy.Setting)
	switch {
	case remedy.Value == "":
		return flag
	case caller != nil:
		return flag + strconv.Quote(remedy.Value)
	case strings.HasPrefix(remedy.Value, "-"): // or it would read as another flag
		return flag + "=" + forShell(remedy.Value)
	}
	return flag + " " + forShell(remedy.Value)
}

var plainWord = regexp.MustCompile(`^[\pL\pN_.,=:/@+-]+$`)

// forShell quotes a word that could not be pasted into a command as it is.
func forShell(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
