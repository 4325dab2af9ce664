package main

import (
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

// forShell quotes a value that could not be pasted into a command as it is.
func forShell(value string) string {
	if !strings.ContainsAny(value, " \t\n\"'`$&|;<>()[]{}*?!#~\\") {
		return value
	}
	return "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
}
