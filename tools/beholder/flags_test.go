package main

import (
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func TestSecondValueOfAFlagIsRefused(t *testing.T) {
	enterWorkspace(t, "a.png")
	mustFail(t, `--model is given twice, as "a" and as "b"`, "analyze", "a.png", "--model", "a", "--model=b")
	mustFail(t, "--out is given twice", "analyze", "a.png", "-o", "a.csv", "--out", "b.csv")
	mustRun(t, analyzeArgs("a.png", "-j1", "--jobs", "1", "--maps", "m", "--layers", "conv1_1", "--layers=")...)
}

func TestNoFloatFlagTakesNaNOrInfinity(t *testing.T) {
	checked := 0
	for _, cmd := range commandsIn(root) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if !strings.HasPrefix(flag.Value.Type(), "float") {
				return
			}
			checked++
			for value, sound := range map[string]bool{"NaN": false, "-inf": false, "1,+Inf": false, "0.5": true} {
				if err := checkFlags(cmd, []string{"--" + flag.Name + "=" + value}); (err == nil) != sound {
					t.Errorf("%s --%s=%s: got %v", cmd.Name(), flag.Name, value, err)
				}
			}
		})
	}
	if checked == 0 {
		t.Error("no flag was checked")
	}
}
