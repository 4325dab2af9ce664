package study

import (
	"cmp"
	"runtime"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/mat"

	"beholder/internal/compute/parallel"
	"beholder/internal/papers/design"
	"beholder/internal/stats/ridge"
)

// regression is a validated model. Those that rows lists are in Table 1.
type regression struct {
	Model
	metric     string            // empty for one that all metrics share
	validation *ridge.Validation // nil for a mean of models
}

// fitTable1 shows its progress under the name of a stage, unless that is empty.
func (d *Data) fitTable1(stage string) (s *Study, err error) {
	s = &Study{
		data: d, Setting: d.Setting, Images: len(d.Ratings), Pictures: d.DistinctPictures(), Clusters: d.Independent(),
		RatingRange: [2]float64{slices.Min(d.Ratings), slices.Max(d.Ratings)},
	}
	if s.folds, err = d.Folds(ridge.Repeats(1), d.Seed); err != nil {
		return nil, err
	}
	s.Folds = s.folds.K
	if s.baseline, err = d.Baseline(s.folds); err != nil {
		return nil, err
	} else if s.baseline != nil {
		s.add(Covariates, "", s.score(s.baseline, nil), s.baseline)
	}
	rivals := slices.DeleteFunc(slices.Clone(d.Rivals), func(r Rival) bool { return r.usable == nil })
	if d.Components != nil {
		leading, err := s.fitComponents()
		if err != nil {
			return nil, err
		}
		rivals = slices.Insert(rivals, 0, Rival{Kind: leadingComponents, usable: leading})
	}
	fits := s.plan(rivals)
	err = s.each(stage, len(fits), len(fits), func(i int) error { return fits[i]() })
	for _, metric := range d.Metrics {
		if err == nil {
			err = s.summarise(metric)
		}
	}
	return s, err
}

func (s *Study) add(name, metric string, score Score, v *ridge.Validation) *regression {
	r := &regression{Model{Name: name, Score: score}, metric, v}
	s.regressions = append(s.regressions, r)
	return r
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

// plan lists the fits of each rival alone, and then of each metric alone and beside each rival.
func (s *Study) plan(rivals []Rival) (fits []func() error) {
	plan := func(name, metric string, x [][]float64, clip bool, band int) {
		r := s.add(name, metric, Score{}, nil)
		fits = append(fits, func() error { return s.fitRidge(r, x, clip, band) })
	}
	for _, r := range rivals {
		plan(r.Kind.alone, "", r.usable, r.Kind.clipped, 0)
	}
	for _, metric := range s.data.Metrics {
		plan(s.All(), metric.Name, metric.Values, false, 0)
		for _, r := range rivals {
			band := 0
			if r.Kind.banded {
				band = len(r.usable)
			}
			plan(s.Beside(r.Kind), metric.Name, slices.Concat(r.usable, metric.Values), r.Kind.clipped, band)
		}
	}
	return fits
}

// fitRidge validates one row of Table 1. Unless band is 0, a set that may have its own penalty starts at that column.
// The paper's R² always takes the predictors as they are.
func (s *Study) fitRidge(r *regression, columns [][]float64, clip bool, band int) (err error) {
	x := design.Matrix(columns)
	plain := s.data.Problem(x)
	problem := plain
	if clip {
		problem.X, problem.Scale = clipped(x)
	}
	if len(columns) == 1 { // a lone predictor needs no penalty, and has one R² wherever it is shown
		r.validation, err = ridge.ValidateLine(columns[0], plain.Y, plain.Covariates, s.folds)
	} else {
		r.validation, err = validate(problem, plain, s.folds.First(ridge.Repeats(len(columns))), band)
	}
	if err == nil {
		r.Score = s.score(r.validation, s.baseline)
		r.P, err = ridge.PermutationP(problem, s.data.Clusters, s.Seed)
	}
	return err
}

// validate takes the held-out R² from one form of a problem, and the paper's from another.
func validate(ours, papers ridge.Problem, folds ridge.Folds, band int) (*ridge.Validation, error) {
	v, err := ridge.HeldOut(ours, folds, band)
	if err == nil {
		v.R2Paper, err = ridge.PaperR2(papers, folds)
	}
	return v, err
}

// scoreLimit bounds a clipped predictor, in standard deviations.
const scoreLimit = 4

// clipped also returns the standard deviations over all images, which involve no rating. A leading component or a
// classic measure can be extreme in one odd image, whose held-out prediction would otherwise sink R² alone.
func clipped(x *mat.Dense) (within *mat.Dense, deviation []float64) {
	mean, deviation := ridge.ColumnMoments(x)
	within = new(mat.Dense)
	within.Apply(func(_, j int, value float64) float64 {
		return min(mean[j]+scoreLimit*deviation[j], max(mean[j]-scoreLimit*deviation[j], value))
	}, x)
	return within, deviation
}

// score credits a model only with what it adds to the baseline, which may be nil.
func (s *Study) score(v, baseline *ridge.Validation) Score {
	if baseline == nil {
		e := v.Interval(s.Seed)
		return Score{e.Value, e.Low, e.High, v.R2Paper, len(v.Predictions), nil}
	}
	e := ridge.Difference(v, baseline, s.Seed)
	return Score{e.Value, e.Low, e.High, v.R2Paper - baseline.R2Paper, len(v.Predictions), new(v.R2)}
}

// summarise fits a metric's lines, and sets its Table 1 in order.
func (s *Study) summarise(metric Metric) (err error) {
	m, byName := MetricSummary{Metric: metric.Name}, map[string]*regression{}
	if m.Layers, err = s.fitLines(metric); err != nil {
		return err
	}
	for _, r := range s.regressions {
		if r.metric == "" || r.metric == metric.Name {
			byName[r.Name] = r
		}
	}
	for _, row := range s.rows() {
		if r := byName[row.model]; r != nil {
			m.Models = append(m.Models, r.Model)
		}
	}
	for _, q := range s.questions() {
		if a, b := byName[q.model], byName[q.over]; a != nil && b != nil {
			e := ridge.Difference(a.validation, b.validation, s.Seed)
			m.Gains = append(m.Gains, Gain{q.model, q.over, e.Value, e.Low, e.High})
		}
	}
	s.Metrics = append(s.Metrics, m)
	return nil
}
