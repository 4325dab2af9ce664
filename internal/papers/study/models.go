package study

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/mat"

	"beholder/internal/compute/parallel"
	"beholder/internal/stats/ridge"
)

// fitted is a row of Table 1 with the predictions behind it.
type fitted struct {
	Model
	validation *ridge.Validation
}

// regression is a ridge regression that is to be a row of Table 1.
type regression struct {
	name, metric string // the metric is empty for a row that all metrics share
	x            *mat.Dense
	clipped      bool
	band         int // the first column of a second set that may have its own penalty, or 0
}

// each does some fits on up to so many cores, and returns the first error.
func (s *Study) each(stage string, fits, workers int, fit func(i int) error) error {
	var done atomic.Int64
	failures := make([]error, fits)
	parallel.Workers(fits, min(workers, runtime.GOMAXPROCS(0)), func() func(int) {
		return func(i int) {
			failures[i] = fit(i)
			s.data.progress(stage, int(done.Add(1)), fits)
		}
	})
	return cmp.Or(failures...)
}

// fitTable1 shows its progress under the name of a stage, unless that is empty.
func (d *Data) fitTable1(stage string) (*Study, error) {
	s, err := d.newStudy()
	if err != nil {
		return nil, err
	}
	rows, rivals := map[string]fitted{}, d.Rivals
	if s.baseline, err = d.Baseline(s.folds); err != nil {
		return nil, err
	} else if s.baseline != nil {
		rows[Covariates] = fitted{Model{Name: Covariates, Score: s.score(s.baseline, nil)}, s.baseline}
	}
	if d.Components != nil {
		leading := Rival{Kind: leadingComponents}
		if rows[LayerPCs], leading.usable, err = s.fitComponents(); err != nil {
			return nil, err
		}
		rivals = append([]Rival{leading}, rivals...)
	}
	planned := s.plan(rivals)
	fits := make([]fitted, len(planned))
	if err := s.each(stage, len(fits), len(fits), func(i int) (err error) {
		fits[i], err = s.fitRidge(planned[i])
		return err
	}); err != nil {
		return nil, err
	}
	for _, metric := range d.Metrics {
		for i, r := range planned {
			if r.metric == metric.Name || r.metric == "" && s.Metrics == nil {
				column := r.name + "_" + r.metric
				if r.metric == "" || s.Subject != Sparsity {
					column = r.name
				}
				rows[r.name] = fits[i]
				s.predictions = append(s.predictions, prediction{column, fits[i].validation.MeanPredictions()})
			}
		}
		if err := s.summarise(metric, rows); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// plan lists each rival alone, and then each metric alone and beside each rival.
func (s *Study) plan(rivals []Rival) (planned []regression) {
	rivals = slices.DeleteFunc(slices.Clone(rivals), func(r Rival) bool { return r.usable == nil })
	for _, r := range rivals {
		planned = append(planned, regression{name: r.Kind.alone, x: r.usable, clipped: r.Kind.clipped})
	}
	for _, metric := range s.data.Metrics {
		planned = append(planned, regression{name: s.All(), metric: metric.Name, x: metric.Values})
		for _, r := range rivals {
			both := regression{name: s.Beside(r.Kind), metric: metric.Name, x: new(mat.Dense), clipped: r.Kind.clipped}
			if both.x.Augment(r.usable, metric.Values); r.Kind.banded {
				_, both.band = r.usable.Dims()
			}
			planned = append(planned, both)
		}
	}
	return planned
}

// summarise adds a metric's lines to its rows, and sets them in order.
func (s *Study) summarise(metric Metric, rows map[string]fitted) error {
	mean, layers, err := s.fitLines(metric)
	if err != nil {
		return err
	} else if s.words().unit != "" {
		rows[mean.Name] = mean
	}
	m := MetricSummary{Metric: metric.Name, Layers: layers}
	for _, described := range s.descriptions() {
		if row, ok := rows[described.model]; ok {
			m.Models = append(m.Models, row.Model)
		}
	}
	for _, q := range s.questions() {
		if a, b := rows[q.model].validation, rows[q.over].validation; a != nil && b != nil {
			e := ridge.Difference(a, b, s.Seed)
			m.Gains = append(m.Gains, Gain{q.model, q.over, e.Value, e.Low, e.High})
		}
	}
	s.Metrics = append(s.Metrics, m)
	return nil
}

// score credits a model only with what it adds to the baseline, which may be nil.
func (s *Study) score(v, baseline *ridge.Validation) Score {
	score := Score{R2Paper: v.R2Paper, Repeats: len(v.Predictions)}
	if baseline == nil {
		score.set(v.Interval(s.Seed))
		return score
	}
	score.set(ridge.Difference(v, baseline, s.Seed))
	score.R2Paper -= baseline.R2Paper
	score.WithCovariates = new(v.R2)
	return score
}

// scoreLimit bounds a clipped predictor, in standard deviations.
const scoreLimit = 4

// clipped z-scores over all images and clips, which involves no rating. A leading
// component or a classic measure can be extreme in one odd image, whose held-out
// prediction would otherwise be absurd enough to sink R² alone.
func clipped(p ridge.Problem) ridge.Problem {
	mean, deviation := ridge.ColumnMoments(p.X)
	var within mat.Dense
	within.Apply(func(_, j int, value float64) float64 {
		return math.Min(mean[j]+scoreLimit*deviation[j], math.Max(mean[j]-scoreLimit*deviation[j], value))
	}, p.X.(*mat.Dense))
	p.X, p.Scale = &within, deviation
	return p
}

// fitRidge validates one row of Table 1. The paper's R² always takes the predictors as they are.
func (s *Study) fitRidge(r regression) (fitted, error) {
	plain := s.data.Problem(r.x)
	problem := plain
	if r.clipped {
		problem = clipped(plain)
	}
	var v *ridge.Validation
	var err error
	if _, count := r.x.Dims(); count == 1 { // a lone predictor needs no penalty, and has one R² wherever it is shown
		v, err = ridge.ValidateLine(mat.Col(nil, 0, r.x), plain.Y, plain.Covariates, s.folds)
	} else if v, err = ridge.HeldOut(problem, s.folds.First(ridge.Repeats(count)), r.band); err == nil {
		v.R2Paper, err = ridge.PaperR2(plain, v.Folds)
	}
	if err != nil {
		return fitted{}, err
	}
	p, err := ridge.PermutationP(problem, s.data.Clusters, s.Seed)
	return fitted{Model{r.name, s.score(v, s.baseline), p}, v}, err
}
