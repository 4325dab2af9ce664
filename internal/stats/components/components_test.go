package components

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"beholder/internal/compute/kernel"
)

// rectified makes layers with a decaying spectrum, one dead neuron and one constant one.
func rectified(images int, sizes ...int) []*mat.Dense {
	const factors = 30
	random := rand.New(rand.NewPCG(7, 7))
	var layers []*mat.Dense
	for _, size := range sizes {
		causes, loadings, x := mat.NewDense(images, factors, nil), mat.NewDense(factors, size, nil), &mat.Dense{}
		causes.Apply(func(_, k int, _ float64) float64 { return random.NormFloat64() / float64(k+1) }, causes)
		loadings.Apply(func(int, int, float64) float64 { return random.NormFloat64() }, loadings)
		x.Mul(causes, loadings)
		x.Apply(func(_, k int, v float64) float64 {
			if k < 2 {
				return 3.7 * float64(k)
			}
			return max(0, v) * float64(1+k%100)
		}, x)
		layers = append(layers, x)
	}
	return layers
}

// jobOf counts in runs how often an image goes through the network.
func jobOf(t *testing.T, layers []*mat.Dense, runs *atomic.Int64) Job {
	j := Job{Images: layers[0].RawMatrix().Rows, Cache: t.TempDir(), Jobs: 3, Progress: func(string, int, int) {}}
	for _, x := range layers {
		j.Sizes = append(j.Sizes, x.RawMatrix().Cols)
	}
	network := func(image, depth int, visit func(int, []float32)) {
		runs.Add(1)
		for layer, x := range layers[:depth] {
			values := make([]float32, j.Sizes[layer])
			for k, v := range x.RawRowView(image) {
				values[k] = float32(v)
			}
			visit(layer, values)
		}
	}
	j.NewNetwork = func() Network { return network }
	return j
}

func run(t *testing.T, j Job, layer int) Layer {
	t.Helper()
	if err := j.Run(); err != nil {
		t.Fatal(err)
	}
	result, err := j.Layer(layer)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// bySVD is the textbook method, on gonum.
func bySVD(x *mat.Dense) Layer {
	rows, cols := x.Dims()
	z := mat.NewDense(rows, cols-2, nil)
	for k := range cols - 2 {
		column := mat.Col(nil, k+2, x)
		if mean, deviation := stat.MeanStdDev(column, nil); deviation > 0 {
			floats.AddConst(-mean, column)
			floats.Scale(1/deviation, column)
			z.SetCol(k, column)
		}
	}
	var svd mat.SVD
	var u mat.Dense
	svd.Factorize(z, mat.SVDThinU)
	svd.UTo(&u)
	values, count := svd.Values(nil), 0
	for floats.Dot(values[:count], values[:count]) < 0.8*floats.Dot(values, values) {
		count++
	}
	u.Apply(func(_, k int, v float64) float64 { return v * values[k] }, &u)
	return Layer{count, &u}
}

func checkAgainstSVD(t *testing.T, j Job, layers []*mat.Dense, tolerance float64) {
	t.Helper()
	for layer, x := range layers {
		got, want := run(t, j, layer), bySVD(x)
		if got.Count != want.Count {
			t.Errorf("layer %d: %d components, want %d", layer, got.Count, want.Count)
		}
		for k := range Leading {
			a, b := mat.Col(nil, k, got.Scores), mat.Col(nil, k, want.Scores)
			floats.Scale(math.Copysign(1, floats.Dot(a, b)), a)
			if off := floats.Distance(a, b, 2) / floats.Norm(b, 2); !(off < tolerance) {
				t.Errorf("layer %d: component %d is off by %g", layer, k+1, off)
			}
		}
	}
}

func TestExactMatchesSVDWithinItsMemory(t *testing.T) {
	var runs atomic.Int64
	layers := rectified(40, 9500, 700, 90)
	j := jobOf(t, layers, &runs)
	j.Memory = 2 * 40 * 9000
	checkAgainstSVD(t, j, layers, 2e-4)
	if runs.Load() != 2*40 {
		t.Errorf("the network ran %d times, want two passes", runs.Load())
	}
}

func TestSketchIsCloseToSVD(t *testing.T) {
	layers := rectified(40, 20000)
	j := jobOf(t, layers, new(atomic.Int64))
	j.Sketch = 8192 + 64
	checkAgainstSVD(t, j, layers, 0.05)

	// A layer smaller than the sketch only suffers rounding, over several batches too.
	layers = rectified(batchImages+20, 100)
	j = jobOf(t, layers, new(atomic.Int64))
	j.Sketch = 128
	checkAgainstSVD(t, j, layers, 0.005)
}

func TestKilledRunsResumeToTheSameScores(t *testing.T) {
	const images = batchImages + 10
	layers := rectified(images, 300, 100)
	for _, test := range []struct {
		sketch, memory int
		lastStage      string
		runsLeft       int64
	}{
		{0, 2 * images * 250, "pass 2 of 2, products", images},
		{128, 0, "finding components", 0},
	} {
		var runs atomic.Int64
		whole, killed := jobOf(t, layers, &runs), jobOf(t, layers, &runs)
		whole.Sketch, whole.Memory, whole.Jobs = test.sketch, test.memory, 1
		killed.Sketch, killed.Memory = test.sketch, test.memory
		want := run(t, whole, 0)

		dying, dead := killed, make(chan struct{})
		dying.Progress = func(stage string, _, _ int) {
			if stage == test.lastStage {
				runtime.Goexit()
			}
		}
		go func() {
			defer close(dead)
			t.Errorf("the run outlived %q: %v", test.lastStage, dying.Run())
		}()
		<-dead
		runs.Store(0)
		if got := run(t, killed, 0); !mat.Equal(got.Scores, want.Scores) || runs.Load() != test.runsLeft {
			t.Errorf("sketch %d: resuming ran %d images, or gave other scores", test.sketch, runs.Load())
		}
		killed.NewNetwork = func() Network { panic("a finished job needs no network") }
		run(t, killed, 1)
		if left, _ := os.ReadDir(killed.Cache); len(left) != len(layers)+1 { // and the lock
			t.Errorf("sketch %d: the cache keeps %v", test.sketch, left)
		}
	}
}

func TestDamagedCacheIsReportedThenRebuilt(t *testing.T) {
	j := jobOf(t, rectified(12, 50), new(atomic.Int64))
	want := run(t, j, 0)
	if err := os.Truncate(filepath.Join(j.Cache, scoresName(0)), 40); err != nil {
		t.Fatal(err)
	}
	if _, err := j.Layer(0); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v", err)
	}
	if !mat.Equal(run(t, j, 0).Scores, want.Scores) {
		t.Error("the scores changed")
	}
}

func TestConstantLayerHasNoComponents(t *testing.T) {
	if got := run(t, jobOf(t, rectified(12, 2), new(atomic.Int64)), 0); got.Count != 0 || mat.Norm(got.Scores, 1) != 0 {
		t.Errorf("got %d components", got.Count)
	}
}

func TestRunsOnOneCacheShareTheWork(t *testing.T) {
	var runs atomic.Int64
	j := jobOf(t, rectified(40, 9500, 700), &runs)
	j.Memory = 2 * 40 * 1000
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if err := j.Run(); err != nil {
				t.Error(err)
			}
		})
	}
	if group.Wait(); runs.Load() != 11*40 || !j.Done() {
		t.Errorf("the network ran %d times, want 11 passes in all", runs.Load())
	}
}

func TestNeedsAreKnownBeforeTheWork(t *testing.T) {
	for _, sketch := range []int{0, 1024} {
		j := jobOf(t, rectified(60, 5000, 700), new(atomic.Int64))
		j.Sketch = sketch
		if err := j.MakeRoom(1e18); err == nil || !strings.Contains(err.Error(), "of memory") {
			t.Errorf("an exabyte of networks: %v", err)
		}
		var most int64
		j.Jobs, j.Progress = 1, func(string, int, int) { most = max(most, j.work().size()) }
		run(t, j, 0)
		if used, need := most+j.results().size(), j.diskNeeded(); used > need || used < need/2 {
			t.Errorf("sketch %d: used %d bytes of disk, and foresaw %d", sketch, used, need)
		}
	}
}

func BenchmarkSketchGram(b *testing.B) {
	const images = 5500
	sum, block, addGram := kernel.Zeros(images, images), kernel.Zeros(images, blockColumns), newIntegerGram(images)
	for b.Loop() {
		addGram(sum, block)
	}
	b.ReportMetric(float64(b.N)*images*images/2*blockColumns/1e9/b.Elapsed().Seconds(), "Gmadd/s")
}
