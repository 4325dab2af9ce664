package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// Significance is the level below which a corrected p value counts as clear of chance.
const Significance = 0.05

// Coefficient is an effect, with a t test of whether it is 0.
type Coefficient struct {
	Estimate
	StdError float64 `json:"std_error"`
	Freedom  float64 `json:"df"`
	P        float64 `json:"p"`
}

// NewCoefficient finds the interval and the p value.
func NewCoefficient(value, stdError, freedom float64) Coefficient {
	t := distuv.StudentsT{Sigma: 1, Nu: freedom}
	margin, p := t.Quantile(0.975)*stdError, 2*t.Survival(math.Abs(value)/stdError)
	return Coefficient{Estimate{value, value - margin, value + margin}, stdError, freedom, p}
}

// FTest asks whether several effects are all 0.
type FTest struct {
	F       float64 `json:"f"`
	Between float64 `json:"df_between"`
	Within  float64 `json:"df_within"`
	P       float64 `json:"p"`
}

// NewFTest finds the p value by symmetry, since 1 - CDF would round a small one to zero.
func NewFTest(f, between, within float64) FTest {
	return FTest{f, between, within, distuv.F{D1: within, D2: between}.CDF(1 / max(f, 1e-300))}
}

// Holm corrects the p values of some tests for their number, in place. pOf gives nil for a test that was not made.
func Holm[T any](tests []T, pOf func(*T) *float64) {
	var ps []*float64
	for i := range tests {
		if p := pOf(&tests[i]); p != nil {
			ps = append(ps, p)
		}
	}
	slices.SortFunc(ps, func(a, b *float64) int { return cmp.Compare(*a, *b) })
	highest := 0.0
	for rank, p := range ps {
		highest = max(highest, float64(len(ps)-rank)**p)
		*p = min(1, highest)
	}
}
