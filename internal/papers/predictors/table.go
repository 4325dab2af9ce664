package predictors

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"beholder/internal/measure/block"
	"beholder/internal/measure/sparsity"
	"beholder/internal/papers/design"
	"beholder/internal/papers/study"
	"beholder/internal/publish/advice"
	"beholder/internal/publish/report"
	"beholder/internal/publish/table"
	"beholder/internal/rating/copies"
	"beholder/internal/sheet"
	"beholder/internal/sheet/cell"
)

// OfTable studies a table of ready values. The ratings are in ratings or, if that is nil, in the table.
func (r Request) OfTable(values, ratings sheet.Files, options sheet.Options) (*study.Study, error) {
	t, rated, err := r.readTable(values, ratings, options)
	if err != nil {
		return nil, err
	}
	d, err := r.NewData(rated)
	if err != nil {
		return nil, err
	}
	placeOf := design.Places(t.Images)
	for _, image := range rated.Images {
		t.Places = append(t.Places, placeOf[image])
	}
	d.Table, d.Images = filepath.Base(t.File), withoutSharedFolder(d.Images)
	if d.Keys, err = t.labels(table.KeyColumn); err != nil {
		return nil, err
	}
	if d.Weights, d.Resize, err = t.Origin(); err != nil {
		return nil, err
	}
	add := r.addSparsity
	if r.Columns != nil {
		add = r.addColumns
	}
	if err := add(d, t); err != nil {
		return nil, err
	}
	titles := classicTitles(t.Header)
	if titles != nil && r.Measures.Has(block.Classic) && findTitle(d.Layers, titles...) == "" {
		classic, err := t.numbers(titles, t.Numbers)
		if err != nil {
			return nil, err
		}
		d.AddClassic(classicBlock.Columns(nil), classic, make([]string, len(d.Images)))
	}
	if err := d.AllowForCopies(copiesIn(d).WithSources(rated.Images)); err != nil {
		return nil, err
	}
	return d.Run()
}

func (r Request) readTable(values, ratings sheet.Files, options sheet.Options) (t Table, _ *sheet.Ratings, err error) {
	if ratings != nil {
		if t.Sheet, err = values.Alone(sheet.Options{Missing: options.Missing}); err != nil {
			return t, nil, err
		}
		options.KeysOf = t.KeysOf
		options.NotRatings = slices.Concat(options.NotRatings, r.predictorsIn(t.Header, options))
		used := r.OtherColumns()
		for _, condition := range options.Where {
			column, _, _ := strings.Cut(condition, "=")
			used = append(used, strings.TrimSuffix(column, "!"))
		}
		// It is joined only if needed, since it may hold ratings of its own.
		if findTitle(t.Header, used...) != "" {
			options.Join = slices.Concat(options.Join, values)
		}
		rated, err := ratings.Ratings(t.Images, options)
		return t, rated, err
	}
	// Without all the other classic measures, a column such as "complexity" may well be what people rated.
	header := values.Header(options)
	options.NotRatings = slices.Concat(options.NotRatings, r.predictorsIn(header, options), classicTitles(header))
	rated, err := values.Ratings(nil, options)
	if err == nil {
		t.Sheet = rated.Sheet
	}
	return t, rated, err
}

// predictorsIn lists the titles that are not to be taken for ratings.
func (r Request) predictorsIn(header []string, options sheet.Options) (all []string) {
	for _, metric := range sparsity.MetricNames {
		_, titles := layerColumns(header, metric)
		all = append(all, titles...)
	}
	for _, pattern := range r.Columns {
		all = append(all, matching(header, pattern)...)
	}
	rating := cmp.Or(options.Rating, "rating")
	return slices.DeleteFunc(all, func(title string) bool { return sheet.SameTitle(title, rating) })
}

func (r Request) addSparsity(d *study.Data, t Table) error {
	metrics := r.Metrics
	if metrics == nil {
		metrics = slices.DeleteFunc(slices.Clone(paperMetrics), func(metric string) bool {
			layers, _ := layerColumns(t.Header, metric)
			return layers == nil && metric != "gini"
		})
	}
	var used []string
	for _, name := range metrics {
		_, titles := layerColumns(t.Header, name)
		layers, metric, err := t.Sparsity(name)
		switch {
		case titles == nil:
			return advice.With(err, remedy("name the columns to study", SettingPredictors, ""))
		case err != nil:
			return err
		case d.Layers != nil && !slices.Equal(layers, d.Layers):
			cause := fmt.Errorf("%s: %s and %s are given for different layers", t.File, metrics[0], name)
			return advice.With(cause, remedy("choose one", SettingMetric, ""))
		}
		d.Layers, d.Metrics, used = layers, append(d.Metrics, metric), append(used, titles...)
	}
	if unused := slices.DeleteFunc(matching(t.Header, metrics[0]+"*"), func(title string) bool {
		return slices.Contains(used, title)
	}); len(unused) > 0 && metrics[0] != "mean" {
		d.Note("These columns name no further layer, and were not studied: %s.", report.And(unused))
	}
	// Other networks have layers of the same names, so only analyze's own tables say which it was.
	if known := networkOf(d.Layers); known != nil && d.Weights != "" {
		d.Network = string(known.Name)
	}
	describeSparsity(d)
	return nil
}

// addColumns takes the user's own choice. A pattern passes over text, and over what the study uses otherwise.
func (r Request) addColumns(d *study.Data, t Table) error {
	taken := append(r.OtherColumns(), d.Rating)
	for _, pattern := range r.Columns {
		titles := matching(t.Columns(), pattern)
		if strings.ContainsAny(pattern, "*?[") && findTitle(titles, pattern) == "" || len(titles) > 1 {
			titles = slices.DeleteFunc(titles, func(title string) bool {
				isNumeric, _ := t.IsNumeric(title)
				return !isNumeric || findTitle(taken, title) != ""
			})
		}
		if len(titles) == 0 {
			const cause = "%s: no column of numbers matches the predictor %q; the columns are %s"
			return fmt.Errorf(cause, t.File, pattern, strings.Join(t.Columns(), ", "))
		}
		for _, title := range titles {
			if !slices.Contains(d.Layers, title) {
				d.Layers = append(d.Layers, title)
			}
		}
	}
	values, err := t.complete(d.Layers, t.Measure)
	if err != nil {
		return err
	}
	for j, column := range values {
		if floats.EqualApprox(column, d.Ratings, 1e-6) {
			return fmt.Errorf("%s: the predictor %q is the rating itself", t.File, d.Layers[j])
		}
	}
	d.Subject, d.Metrics = study.Columns, []study.Metric{{Name: "predictors", Columns: d.Layers, Values: values}}
	d.Measured = fmt.Sprintf("For %d images, the predictors came from the table %s: %s.",
		len(d.Images), d.Table, report.And(d.Layers))
	return nil
}

// copiesIn looks only at columns with fractions, since images that share some counts or codes need not be copies.
func copiesIn(d *study.Data) copies.Sets {
	measures := slices.DeleteFunc(slices.Clone(d.Metrics[0].Values), func(column []float64) bool {
		return !slices.ContainsFunc(column, func(value float64) bool { return value != math.Round(value) })
	})
	if len(measures) == 0 {
		return nil
	}
	return copies.InTable(design.Matrix(measures))
}

// absolutePath matches any system's, since a table may come from another computer.
var absolutePath = regexp.MustCompile(`^([A-Za-z]:)?[/\\]`)

// withoutSharedFolder keeps a researcher's own folders out of a report that may be published.
func withoutSharedFolder(names []string) []string {
	names, short := slices.Clone(names), sheet.ShortNames(cell.Filter(names, absolutePath.MatchString))
	for i, name := range names {
		if absolutePath.MatchString(name) {
			names[i], short = short[0], short[1:]
		}
	}
	return names
}
