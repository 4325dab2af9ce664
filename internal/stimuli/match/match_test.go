package match

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"beholder/internal/sheet"
	"beholder/internal/testkit"
)

// difference is high less low in standard deviations, from first principles.
func difference(values []float64, sets *Sets) float64 {
	var sum, squares, signed float64
	for _, value := range values {
		sum, squares = sum+value, squares+value*value
	}
	for i := range sets.High {
		signed += values[sets.High[i]] - values[sets.Low[i]]
	}
	n := float64(len(values))
	return signed / float64(len(sets.High)) / math.Sqrt(squares/n-sum*sum/n/n)
}

func checkSets(t rapid.TB, sets *Sets, size int) {
	t.Helper()
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(sets.High, sets.Low))))
	if len(sets.High) != size || len(sets.Low) != size || len(all) != 2*size {
		t.Fatalf("the sets are %v and %v", sets.High, sets.Low)
	}
	for _, control := range sets.Controls {
		if gap := difference(control.Values, sets); math.Abs(gap) > sets.Tolerance {
			t.Errorf("%s differs by %v SD", control.Name, gap)
		}
	}
	if got := difference(sets.Vary.Values, sets); math.Abs(got-sets.Separation) > 1e-9 || got > sets.Bound+1e-9 {
		t.Errorf("the sets differ by %v; they claim %v, and a bound of %v", got, sets.Separation, sets.Bound)
	}
}

func TestSetsAreNearlyThoseOfAnIntegerProgram(t *testing.T) {
	table := testkit.Must(testkit.Must(sheet.Open("testdata/items.csv")).Alone(sheet.Options{}))
	optima := testkit.Must(testkit.Must(sheet.Open("testdata/optima.csv")).Table(sheet.Options{}))
	for i := range optima.Origins {
		row := optima.Row(i)
		size, want := testkit.Must(strconv.Atoi(row[0])), testkit.Must(optima.Number(optima.Columns[2], i))
		items, _, err := ItemsOf(table, "gini", strings.Fields(row[1]))
		if err != nil {
			t.Fatal(err)
		}
		sets := testkit.Must(items.Pick(size, DefaultTolerance))
		checkSets(t, sets, size)
		t.Logf("%v: %.4f of the optimum, bound %.4f", row[1], sets.Separation/want, sets.Bound/want)
		// SciPy stops within 1e-4 of the optimum.
		if sets.Separation < 0.99*want || sets.Separation > 1.0002*want || sets.Bound < want-1e-6 {
			t.Errorf("%v: got %v, with a bound of %v", row[1], sets.Separation, sets.Bound)
		}
	}
}

func invent(random *rand.Rand, n, controls int) Items {
	items := Items{Names: make([]string, n), Vary: Column{Name: "v"}, Controls: make([]Column, controls)}
	for range n {
		shared := random.NormFloat64()
		items.Vary.Values = append(items.Vary.Values, shared)
		for k := range items.Controls {
			items.Controls[k].Values = append(items.Controls[k].Values, 0.6*shared+0.8*random.NormFloat64())
		}
	}
	return items
}

// With one normal control that correlates r, the best sets are the two tails of what the control
// leaves of the varied column, which has an SD of √(1 − r²). The tolerance adds r times itself.
func TestLargeSetsAreTheTailsOfTheResidual(t *testing.T) {
	const meanOfTopTenth = 1.755 // of a standard normal
	sets := testkit.Must(invent(rand.New(rand.NewPCG(1, 2)), 20_000, 1).Pick(2000, DefaultTolerance))
	checkSets(t, sets, 2000)
	if want := 2*meanOfTopTenth*0.8 + 0.6*DefaultTolerance; math.Abs(sets.Separation-want) > 0.03 {
		t.Errorf("got %v, want %v", sets.Separation, want)
	}
}

func TestSmallTablesGiveTheBestSetsOrSayThatThereAreNone(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 25 {
		size := 1 + random.IntN(3)
		items := invent(random, 2*size+random.IntN(6), random.IntN(3))
		p, best := newProblem(items, size, 0.15), 0.0
		if sides := p.tryAll(); sides != nil {
			best, _ = p.sums(sides)
			best /= float64(size)
		}
		sets, err := items.Pick(size, 0.15)
		if err != nil {
			if best >= 0.2 || !strings.Contains(err.Error(), "no such sets exist") {
				t.Errorf("got %v, and the best sets differ by %v", err, best)
			}
			continue
		}
		if checkSets(t, sets, size); sets.Separation < 0.99*best {
			t.Errorf("got %v, and the best sets differ by %v", sets.Separation, best)
		}
	}
}

func TestAnySetsKeepTheirPromises(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 9).Draw(t, "n")
		column := func() Column {
			return Column{Values: rapid.SliceOfN(rapid.SampledFrom([]float64{0, 1, 2, 7.5}), n, n).Draw(t, "values")}
		}
		items := Items{Names: make([]string, n), Vary: column(), Controls: []Column{column()}}
		size := rapid.IntRange(1, n/2).Draw(t, "size")
		if sets, err := items.Pick(size, 0.3); err == nil {
			checkSets(t, sets, size)
			if text := sets.String() + string(sets.Figure().SVG()); strings.Contains(text, "NaN") {
				t.Error(text)
			}
		}
	})
}

func TestImpossibleRequestsSayWhy(t *testing.T) {
	text := "image,gini,copy,contrast,flat,mood\n"
	for i := range 40 {
		text += fmt.Sprintf("%d.jpg,%v,%v,%v,1,\n", i, 0.5+float64(i)/100, 100-2*i, float64(i*i%17)+0.5)
	}
	table := testkit.Must(sheet.One("t.csv", []byte(text)).Alone(sheet.Options{}))
	for request, want := range map[string]string{
		"5 gini contrast copy": `at most 0.05 SD in "gini", which goes most closely with "copy" (r = -1.00)`,
		"5 gini Gini":          "cannot both differ and be alike",
		"5 flat contrast":      `"flat" is the same for every image`,
		"21 gini contrast":     "no two sets of 21 among 40 images",
		"5 gini mood":          `"mood" has 0 different labels`,
		"5 gini colour":        `there is no column "colour"`,
	} {
		words := strings.Fields(request)
		items, _, err := ItemsOf(table, words[1], words[2:])
		if err == nil {
			_, err = items.Pick(testkit.Must(strconv.Atoi(words[0])), DefaultTolerance)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", request, err, want)
		}
	}
}

func TestBeholdersOwnTablesKeepTheirKeysAndLoseTheirCopies(t *testing.T) {
	const text = "image,gini,kind,weights,image_key\na.jpg,1,x,full,a.jpg@01\nb.jpg,2,y,full,b.jpg@02\n" +
		"c.jpg,7,x,full,c.jpg@03\nd.jpg,9,y,full,d.jpg@04\nd copy.jpg,9,y,full,d copy.jpg@04\n"
	read := func(text, vary string) (Items, []string, error) {
		return ItemsOf(testkit.Must(sheet.One("t.csv", []byte(text)).Alone(sheet.Options{})), vary, nil)
	}
	items, notes, err := read(text, "gini")
	if err != nil || !strings.Contains(fmt.Sprint(notes), `"d copy.jpg", which is the same file as "d.jpg"`) {
		t.Fatal(notes, err)
	}
	const want = "image,set,image_key\nc.jpg,high,c.jpg@03\nd.jpg,high,d.jpg@04\n" +
		"a.jpg,low,a.jpg@01\nb.jpg,low,b.jpg@02\n"
	if got := string(testkit.Must(items.Pick(2, DefaultTolerance)).CSV()); got != want {
		t.Errorf("got %q", got)
	}
	if _, _, err := read(text, "kind"); !strings.Contains(fmt.Sprint(err), "holds labels") {
		t.Errorf("labels to vary: %v", err)
	}
	mixed := strings.Replace(text, "full", "quantized", 1)
	if _, _, err := read(mixed, "gini"); !strings.Contains(fmt.Sprint(err), "differ in their weights") {
		t.Errorf("mixed weights: %v", err)
	}
}

func TestBalanceTable(t *testing.T) {
	const text = "image,v,c,sex\na,1,10,f\nb,3,30,m\nc,11,30,f\nd,13,10,m\ne,40,,m\n"
	table := testkit.Must(sheet.One("t.csv", []byte(text)).Alone(sheet.Options{}))
	items, notes, err := ItemsOf(table, "v", []string{"c", "sex"})
	if err != nil || len(notes) != 1 || !strings.Contains(notes[0], `1, such as "e", which has no "c"`) {
		t.Fatal(notes, err)
	}
	sets := testkit.Must(items.Pick(2, DefaultTolerance))
	if got := string(sets.CSV()); got != "image,set\nc,high\nd,high\na,low\nb,low\n" {
		t.Error(got)
	}
	// The SD of v is √26.
	for _, want := range []string{
		"v 12.00 (1.41) 2.00 (1.41) 1.961", "c 20.0 (14.1) 20.0 (14.1) 0.000", "sex: f 1 of 2 1 of 2",
	} {
		if got := strings.Join(strings.Fields(sets.String()), " "); !strings.Contains(got, want) {
			t.Errorf("%s\nlacks %s", got, want)
		}
	}
}

func TestValuesThatSetTheScaleAreRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, n := range []int{12, 80, 3000} {
		names, ages, skewed, rare := make([]string, n), make([]float64, n), make([]float64, n), make([]float64, n)
		for i := range ages {
			ages[i], skewed[i] = float64(18+random.IntN(42)), random.ExpFloat64()
		}
		rare[0] = 1
		for _, sound := range [][]float64{ages, skewed, rare} {
			if err := checkScale(Column{Values: sound}, names); err != nil {
				t.Error(err)
			}
		}
		// The second slip must not hide the first.
		for i, slip := range []float64{1987, -1999} {
			ages[i] = slip
			if err := checkScale(Column{Values: ages}, names); err == nil || !strings.Contains(err.Error(), "1987") {
				t.Errorf("%d slips in %d: got %v", i+1, n, err)
			}
		}
	}
}

func TestOtherColumnsAreReported(t *testing.T) {
	const text = "image,v,same,near,far,gini_fc1,empty,sex\n" +
		"a,1,7,1,0,1,,f\nb,3,7,5,,1,,m\nc,11,7,2,6,2,1,f\nd,13,7,5,6,2,2,m\n"
	items, _, err := ItemsOf(testkit.Must(sheet.One("t.csv", []byte(text)).Alone(sheet.Options{})), "v", nil)
	if err != nil {
		t.Fatal(err)
	}
	// The SD of far is √8, and that of near √3.1875.
	got := strings.Join(strings.Fields(testkit.Must(items.Pick(2, DefaultTolerance)).String()), " ")
	for _, want := range []string{"1 of 2 other", "2.121 near 3.50 (2.12) 3.00 (2.83) 0.280", "1 of 1 other"} {
		if !strings.Contains(got, want) || strings.Contains(got, "NaN") {
			t.Errorf("%s\nlacks %s", got, want)
		}
	}
}

func BenchmarkPick(b *testing.B) {
	for _, c := range []struct{ items, size, controls int }{{250, 30, 3}, {50_000, 30, 3}, {50_000, 5000, 10}} {
		items := invent(rand.New(rand.NewPCG(1, 2)), c.items, c.controls)
		b.Run(fmt.Sprint(c), func(b *testing.B) {
			for b.Loop() {
				sets := testkit.Must(items.Pick(c.size, DefaultTolerance))
				b.ReportMetric(sets.Separation/sets.Bound, "of-bound")
			}
		})
	}
}
