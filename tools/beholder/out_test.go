package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"beholder/internal/compute/atomicfile"
	"beholder/internal/testkit"
)

func TestEveryCommandWithOutHasForce(t *testing.T) {
	var check func(*cobra.Command)
	check = func(cmd *cobra.Command) {
		writes := cmd.Flags().Lookup("out") != nil || cmd.Name() == "preview"
		if forces := cmd.Flags().Lookup("force") != nil; forces != writes {
			t.Errorf("%s: --force is there: %t", cmd.CommandPath(), forces)
		}
		for _, child := range cmd.Commands() {
			check(child)
		}
	}
	check(root)
}

func TestAFailedRunKeepsTheEarlierResult(t *testing.T) {
	enterWorkspace(t, "a.png", "b.png")
	if err := atomicfile.WriteFile("bad.png", []byte("text")); err != nil {
		t.Fatal(err)
	}
	mustRun(t, analyzeArgs("a.png", "b.png", "--out", "big.csv")...)
	whole := fileText(t, "big.csv")
	for _, fault := range []string{"typo", "bad.png"} {
		mustFail(t, "overwrite with --force", analyzeArgs(fault, "a.png", "--out", "big.csv")...)
	}
	if fileText(t, "big.csv") != whole {
		t.Error("the earlier rows were lost")
	}
	mustFail(t, "1 of 2 images failed", analyzeArgs("bad.png", "a.png", "--out", "big.csv", "--force")...)
	if rows := testkit.ReadCSV(t, "big.csv"); len(rows) != 1 {
		t.Errorf("--force left %d rows", len(rows))
	}
	mustFail(t, "also an input", analyzeArgs("a.png", "--out", "one.safetensors", "--force")...)
}

func TestStandardOutputGetsTheResultAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := atomicfile.WriteFile("t.csv", []byte("image,gini\na.jpg,1\nb.jpg,2\nc.jpg,4\nd.jpg,5\n")); err != nil {
		t.Fatal(err)
	}
	got := mustRun(t, "match", "t.csv", "--vary", "gini", "--size", "2", "--out", "-")
	if got != "image,set\nc.jpg,high\nd.jpg,high\na.jpg,low\nb.jpg,low\n" || len(testkit.Must(os.ReadDir("."))) != 1 {
		t.Errorf("got %q, and the folder holds %v", got, testkit.Must(os.ReadDir(".")))
	}
	mustFail(t, "needs a folder", "simulate", "--out", "-")
}

func TestHeatmapsAreNotMeasuredInACopyWithoutReceipts(t *testing.T) {
	enterWorkspace(t, "set/a.png")
	args := analyzeArgs("set", "--maps", "set/maps")
	first := mustRun(t, args...)
	if err := os.Remove(testkit.Must(filepath.Glob("set/maps/*/.beholder"))[0]); err != nil {
		t.Fatal(err)
	}
	if again := mustRun(t, append(args, "--force")...); again != first || strings.Count(first, "\n") != 2 {
		t.Errorf("got\n%s\nand then\n%s", first, again)
	}
}

func TestASecondSeriesJoinsTheFirst(t *testing.T) {
	enterWorkspace(t, "a.png", "b.png")
	for _, series := range []string{"a.png --shift=0", "b.png --shift=0", "a.png --shift=0"} {
		mustRun(t, strings.Fields("sculpt --layer conv1_1 --weights one.safetensors -o made "+series)...)
	}
	listed := map[string]bool{}
	for _, row := range testkit.ReadCSV(t, "made/stimuli.csv") {
		listed[row["source"]] = fileText(t, filepath.Join("made", row["image"])) != ""
	}
	if !listed["a.png"] || !listed["b.png"] {
		t.Errorf("stimuli were made of %v", listed)
	}
}
