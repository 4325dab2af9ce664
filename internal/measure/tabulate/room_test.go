package tabulate

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"beholder/internal/measure/block"
	"beholder/internal/measure/provenance"
	"beholder/internal/measure/setup"
	"beholder/internal/photo"
	"beholder/internal/testkit"
)

func catJob(t *testing.T) Job {
	settings := setup.Settings{Weights: provenance.Quantized, Resize: photo.Bicubic, Jobs: 1, NoCache: true}
	return Job{
		Engine: testkit.Must(settings.Open()),
		Paths:  []string{filepath.Join(testkit.Root(t), "web/samples/cat.jpg")},
		Blocks: block.List{block.Sparsity, block.Features}, Format: CSV, Progress: func(string, int, int) {},
		Out:  filepath.Join(t.TempDir(), "rows.csv"),
		Maps: t.TempDir(), Activations: t.TempDir(), Names: []string{"cat"},
	}
}

func TestRoomOnDiskIsForeseen(t *testing.T) {
	s := catJob(t)
	needs := s.diskNeeds()
	out := testkit.Must(os.Create(s.Out))
	testkit.Must(s.Write(out))
	_ = out.Close()
	// A single row has the header to pay for, which outweighs it.
	_, row, _ := strings.Cut(string(testkit.Must(os.ReadFile(s.Out))), "\n")
	used := map[string]int64{filepath.Dir(s.Out): int64(len(row))}
	for _, dir := range []string{s.Maps, s.Activations} {
		for _, name := range testkit.Must(fs.Glob(os.DirFS(dir), "*/*")) {
			used[dir] += (testkit.Must(os.Stat(filepath.Join(dir, name))).Size() + 4095) / 4096 * 4096
		}
	}
	for dir, bytes := range used {
		if needs[dir] < bytes || needs[dir] > bytes*5/4 {
			t.Errorf("%s took %d bytes, and %d were foreseen", dir, bytes, needs[dir])
		}
	}
	if again := s.diskNeeds(); again[s.Maps]+again[s.Activations] != 0 {
		t.Errorf("folders that will be replaced are counted: %v", again)
	}
}

func TestResultsThatCannotFitAreRefusedAtOnce(t *testing.T) {
	s := catJob(t)
	s.Blocks = block.List{block.Grid, block.Features, block.ChannelSparsity}
	s.Maps, s.Activations, s.Format, s.Paths = "", "", JSON, make([]string, 10_000_000) // some 7 TB
	if err := s.Check(); err == nil || !strings.Contains(err.Error(), "GB of disk") {
		t.Errorf("got %v", err)
	}
}
