// Package facestudy runs every analysis of Ryali & Yu (2018) that a face space
// and a researcher's sheets allow, and gives a study of ratings typicality as its predictor.
package facestudy

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"beholder/internal/face/facespace"
	"beholder/internal/face/portraits"
	"beholder/internal/face/typicality"
	"beholder/internal/papers/study"
	"beholder/internal/papers/typicality/abstract"
	"beholder/internal/papers/typicality/empirical"
	"beholder/internal/publish/advice"
	"beholder/internal/sheet"
)

const mostPairs = 2000

// Request is what a researcher asks of a space. Only Space and Pairs are required.
type Request struct {
	study.Options
	Space *facespace.Space
	// Ratings stands in for the sheet that the space was built with.
	Ratings  sheet.Files
	Sheet    sheet.Options
	Sparsity sheet.Files // as `analyze` writes it
	Blends   sheet.Files
	// SimulateBlends tests Fig 4's analysis on made-up ratings.
	SimulateBlends bool

	// Images, if not nil, are rated in place of the space's faces. Name says what a report calls one.
	Images    []string
	Portraits portraits.Run
	Name      func(path string) string

	// These name columns.
	Tasks []string
	Age   string
	// SyntheticAges draws Fig 5 from made-up ages.
	SyntheticAges bool

	AgeTask typicality.AgeTask
	Pairs   int
}

// Study is every analysis of one face space. One that lacked its input is nil.
// Its JSON, which is summary.json, holds no single face's data but those of rated blends.
type Study struct {
	Version    int      `json:"version"`
	Software   string   `json:"software"`
	Seed       uint64   `json:"seed"`
	Notes      []string `json:"notes,omitempty"`
	Credit     string   `json:"credit"`
	Faces      int      `json:"faces"`
	Dimensions int      `json:"dimensions"`

	Tasks   []*empirical.TaskStudy `json:"tasks,omitempty"`
	Ratings *RatingStudy           `json:"ratings,omitempty"`
	Blends  *empirical.BlendStudy  `json:"blends,omitempty"`

	Age           *typicality.AgePrediction `json:"age,omitempty"`
	SyntheticAges bool                      `json:"synthetic_ages"`

	Rated  []Face `json:"-"`
	Failed int    `json:"-"` // images that got no score
}

// run is a study in the making.
type run struct {
	Request
	*Study
	members members
}

// Run fails if an analysis that was asked for cannot be made. One that runs by default is left out with a note.
func (r Request) Run() (*Study, error) {
	if r.Pairs < empirical.LeastPairs || r.Pairs > mostPairs {
		const cause = "the pairs of parents run from %d to %d, not %d"
		return nil, fmt.Errorf(cause, empirical.LeastPairs, mostPairs, r.Pairs)
	}
	if r.Images != nil && r.Ratings == nil {
		return nil, errors.New("name the sheet that holds the images' ratings")
	}
	s := run{Request: r, members: membersOf(r.Space), Study: &Study{
		Version: 3, Software: r.Software, Seed: r.Seed,
		Credit: r.Space.Credit, Faces: len(r.Space.Members), Dimensions: r.Space.Dimensions(),
	}}
	s.Rated = s.members.faces()
	for _, analyse := range []func() error{s.studyAges, s.studyRatings, s.studyTasks, s.studyBlends} {
		if err := analyse(); err != nil {
			return nil, err
		}
	}
	return s.Study, nil
}

func (s run) note(format string, values ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, values...))
}

func (s run) skipUnlessAsked(asked bool, analysis string, err error) error {
	if err != nil && !asked {
		s.note("Left out: %s (%v).", analysis, err)
		return nil
	}
	return err
}

func (s run) studyTasks() error {
	names, asked := s.Request.Tasks, len(s.Request.Tasks) > 0
	if !asked && s.Images != nil && s.Request.Blends == nil && !s.SimulateBlends {
		return nil // the space's own faces are not what was asked about
	} else if !asked {
		names = s.Space.Tasks
	}
	if len(names) == 0 {
		s.Notes = append(s.Notes, "Fig 3 is left out, as the space was built with no labels to tell faces apart by.")
	}
	for _, name := range names {
		column, err := s.members.column(name)
		if err != nil {
			return err
		}
		if err := s.studyTask(column); err != nil {
			err = fmt.Errorf("%s: column %q: %w", s.Space.Name, column, err)
			if err := s.skipUnlessAsked(asked, "a task", err); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s run) studyTask(column string) error {
	sorting, err := empirical.NewSorting(s.Space, column)
	if err != nil {
		return err
	}
	task, err := sorting.Study(s.Pairs, s.Seed)
	if err == nil {
		s.Study.Tasks = append(s.Study.Tasks, task)
	}
	return err
}

func (s run) studyAges() (err error) {
	if s.Request.SyntheticAges {
		p := abstract.Defaults()
		p.Seed, p.AgeNoise, s.Study.SyntheticAges = s.Seed, s.AgeTask.Noise, true
		p.AgeBoundary = cmp.Or(s.AgeTask.Boundary, p.AgeBoundary)
		s.Study.Age, err = p.AgeTask()
		return err
	}
	asked := s.Request.Age != "" || s.AgeTask.Boundary != 0
	column, err := s.members.column(cmp.Or(s.Request.Age, "age"))
	if hasAges := err == nil; !asked && (!hasAges || s.Images != nil) {
		return nil
	} else if hasAges {
		err = s.studyRealAges(column)
	}
	return s.skipUnlessAsked(asked, "the age task", err)
}

func (s run) studyRealAges(column string) error {
	labels, err := s.members.labels().Match(s.members.paths, sheet.Options{Missing: s.Sheet.Missing})
	if err != nil {
		return err
	}
	ages, err := labels.Measure(column)
	if err != nil {
		return err
	}
	known, task := slices.DeleteFunc(slices.Sorted(slices.Values(ages)), math.IsNaN), s.AgeTask
	if task.Boundary == 0 && len(known) > 0 {
		task.Boundary = stat.Quantile(0.5, stat.Empirical, known, nil)
	}
	if s.Study.Age, err = task.Predict(rand.New(rand.NewPCG(s.Seed, 0)), known); err != nil {
		return fmt.Errorf("%s: %w", s.Space.Name, err)
	}
	return nil
}

func (s run) studyBlends() (err error) {
	if s.Request.Blends == nil && !s.SimulateBlends {
		return nil
	}
	if len(s.Study.Tasks) == 0 {
		return fmt.Errorf("%s: Fig 4 needs a task, and the space was built with no labels for one", s.Space.Name)
	}
	task := s.Study.Tasks[0]
	if s.SimulateBlends {
		s.Study.Blends, err = task.SimulateBlends(empirical.PaperCorrelation, s.Seed)
		return err
	}
	if len(s.Request.Tasks) > 1 || s.Request.Tasks == nil && len(s.Space.Tasks) > 1 {
		return advice.With(errors.New("the blends were rated after one task, and there are several"),
			advice.Remedy{Action: "say which the raters did", Setting: "task", Value: task.Column})
	}
	blends, err := s.readBlends()
	if err != nil {
		return err
	}
	if s.Study.Blends, err = task.StudyBlends(blends); err != nil {
		return fmt.Errorf("%s: %w", s.Request.Blends[0].Name, err)
	}
	return nil
}
