package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"beholder/internal/publish/output"
	"beholder/internal/publish/report"
)

const software = "Beholder " + version

// A publication is where a report goes. It may be of images, of which some have failed.
type publication struct {
	dir            string
	inputs         []string // which it must not replace
	said           []string // the notes that were printed before the work
	failed, images int
}

// publish writes a command's report, and prints its notes and findings. A failed image is an
// error, and keeps it from replacing a whole result.
func (p publication) publish(cmd *cobra.Command, page report.Report) (failure error) {
	if p.failed > 0 {
		failure = fmt.Errorf("%d of %d images failed; the study was made without them", p.failed, p.images)
	}
	index := filepath.Join(p.dir, "index.html")
	if err := output.CheckPartial(index, failure); err != nil {
		return err
	}
	where, _ := cmd.Flags().GetStringArray("where")
	page.Run = report.Run{Software: software, CommandLine: commandLine(cmd), Where: where}
	if err := page.Write(p.dir, p.inputs...); err != nil {
		return err
	}
	for _, note := range page.Notes {
		if !slices.Contains(p.said, note) {
			say(printable(note))
		}
	}
	for _, f := range page.Findings {
		if f.Verdict != "" {
			f.Text = string(f.Verdict) + ". " + f.Text
		}
		show("- " + printable(f.Text))
	}
	show("Report: " + printable(index))
	return failure
}

// commandLine spells the command as a reader could run it. It leaves out the flags that change no result.
func commandLine(cmd *cobra.Command) string {
	words := []string{cmd.CommandPath()}
	for _, sheet := range cmd.Flags().Args() {
		words = append(words, shellWord(sheet))
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if slices.Contains([]string{"out", "force", "jobs", "no-cache"}, flag.Name) {
			return
		}
		values := []string{flag.Value.String()}
		if list, isList := flag.Value.(pflag.SliceValue); isList {
			values = list.GetSlice()
		}
		if flag.Value.Type() == "stringSlice" {
			values = []string{strings.Trim(flag.Value.String(), "[]")}
		}
		for _, value := range values {
			switch {
			case value == flag.NoOptDefVal && value != "":
				words = append(words, "--"+flag.Name)
			case flag.NoOptDefVal != "":
				words = append(words, "--"+flag.Name+"="+value)
			default:
				words = append(words, "--"+flag.Name, shellWord(value))
			}
		}
	})
	return strings.Join(append(words, "--out", "report"), " ")
}

// shellWord quotes a word for a shell. A path that leaves the working folder
// keeps only its last name, since the report may be published.
func shellWord(word string) string {
	if filepath.IsAbs(word) || strings.HasPrefix(word, "..") {
		word = filepath.Base(word)
	}
	return forShell(word)
}
