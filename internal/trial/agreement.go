package trial

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// tally sums the ratings of one picture.
type tally struct{ n, sum, squares float64 }

func (t *tally) add(value float64) { t.n, t.sum, t.squares = t.n+1, t.sum+value, t.squares+value*value }

func (t tally) scatter() float64 { return max(0, t.squares-t.sum*t.sum/t.n) }

// DiffersByPicture tells whether the pictures' means differ by more than chance, in an analysis of variance.
func (t *Table) DiffersByPicture() bool {
	var means, counts []float64
	within := 0.0
	for _, own := range t.ByPicture() {
		var sum tally
		for _, i := range own {
			sum.add(t.Trials[i].Answer)
		}
		if sum.n > 0 {
			means, counts, within = append(means, sum.sum/sum.n), append(counts, sum.n), within+sum.scatter()
		}
	}
	n, pictures := float64(len(t.Trials)), float64(len(counts))
	if within < 1e-12 || pictures < 2 {
		return true
	}
	// By chance F is 1, with a standard deviation of about the root.
	f := n * stat.PopVariance(means, counts) / (pictures - 1) / (within / (n - pictures))
	return f > 1+3*math.Sqrt(2/(pictures-1))
}

// fewestCompared is the fewest pictures from which two orders can be told apart.
const fewestCompared = 6

// Reordered tells whether the same raters order the pictures otherwise a second time, and by more than chance.
// The tables' trials pair up. r correlates the pictures' means.
func Reordered(before, after *Table) (r float64, isReordered bool) {
	const leastAgreement = 0.7
	change := Table{Pictures: before.Pictures}
	for i, one := range after.Trials {
		one.Answer -= before.Trials[i].Answer
		change.Trials = append(change.Trials, one)
	}
	r, n := Correlation(before.Scores(), after.Scores())
	// Chance can be judged only from several raters a picture.
	return r, n >= fewestCompared && len(change.Trials) >= 3*n && r < leastAgreement && change.DiffersByPicture()
}

// Opposed tells whether two groups of raters agree among themselves and contradict each other.
func Opposed(a, b *Table) (r float64, areOpposed bool) {
	const mostAgreement, standardErrors = -0.3, 2
	r, n := Correlation(a.Scores(), b.Scores())
	return r, n >= fewestCompared && r < min(mostAgreement, -math.Tanh(standardErrors/math.Sqrt(float64(n-3)))) &&
		min(len(a.Trials), len(b.Trials)) >= 2*n && a.DiffersByPicture() && b.DiffersByPicture()
}
