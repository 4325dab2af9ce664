package study

import "cmp"

// Subject is what the predictors under study are.
type Subject string

const (
	// Sparsity is that of a network's layers, by one metric or several.
	Sparsity Subject = ""
	// Typicality is a single predictor.
	Typicality Subject = "typicality"
	// Columns are a user's own.
	Columns Subject = "columns"
)

// subjectWords are what a report says of its subject.
type subjectWords struct {
	key        string // in the names of Table 1's rows
	name, unit string // in a sentence: the whole, and each of its several parts
	title      string // of the report, before the rating's name
	one, all   string // the rows for one part and for the whole
	bar        string // a figure's label for the whole
	effect     string
	yes, no    string // the answer to whether it predicts the ratings
}

var wordsOf = map[Subject]subjectWords{
	Sparsity: {
		key: "sparsity", name: "sparsity", unit: "layer", title: "Sparsity and", bar: "Sparsity",
		one: "Sparsity of one layer (mean)", all: "Sparsity of all layers", effect: "the effect of sparsity",
		yes: "Sparsity predicts the ratings", no: "Sparsity does not clearly predict the ratings",
	},
	Typicality: {
		key: "typicality", name: "typicality", title: "Typicality and", all: "Typicality",
		effect: "the effect of typicality",
	},
	// The rows keep the names that a study of sparsity gives them, so that one script reads both.
	Columns: {
		key: "sparsity", name: "the set of predictors", unit: "predictor", title: "Predictors of", bar: "Predictors",
		one: "One predictor (mean)", all: "The set of predictors", effect: "the effect",
		yes: "Ratings follow the predictors", no: "Ratings do not clearly follow the predictors",
	},
}

func (s Setting) words() subjectWords { return wordsOf[s.Subject] }

// RivalKind says what a rival is called, and how it is fitted.
type RivalKind struct {
	key, alone  string // in the names of its rows
	title, name string // of its row, and in a sentence
	singular    bool
	// clipped guards against one odd image, and banded lets either set be penalised more than the other.
	clipped, banded bool
}

var (
	leadingComponents = RivalKind{
		key: "pcs", alone: AllPCs, title: "Three components of each layer", name: "the components", clipped: true,
	}
	classicMeasures = RivalKind{
		key: "classic", alone: ClassicAlone, title: "Classic measures", name: "the classic measures",
		clipped: true, banded: true,
	}
	// RivalSparsity is the Gini index of a network's layers, beside another subject.
	RivalSparsity = RivalKind{
		key: "sparsity", alone: SparsityAlone, title: "Sparsity", name: "sparsity", singular: true, banded: true,
	}
	rivalKinds = []RivalKind{leadingComponents, classicMeasures, RivalSparsity}
)

func (k RivalKind) verb(plural string) string {
	if k.singular {
		return plural + "s"
	}
	return plural
}

// The rows of Table 1 in a study of sparsity, of which the first five are the paper's.
const (
	LayerSparsity      = "layer_sparsity"
	AllSparsity        = "all_sparsity"
	LayerPCs           = "layer_pcs"
	AllPCs             = "all_pcs"
	PCsAndSparsity     = "pcs_and_sparsity"
	ClassicAlone       = "classic"
	ClassicAndSparsity = "classic_and_sparsity"
	Covariates         = "covariates"
	SparsityAlone      = "sparsity" // the row of RivalSparsity
)

func (s Setting) one() string { return "layer_" + s.words().key }

// All names the row of all the predictors under study.
func (s Setting) All() string { return "all_" + s.words().key }

// Beside names the row that joins them to a rival.
func (s Setting) Beside(rival RivalKind) string { return rival.key + "_and_" + s.words().key }

// phrase is the words for a row of Table 1, or for its difference from another.
type phrase struct{ model, over, text string }

// rows lists every row that Table 1 may have, in order.
func (s Setting) rows() []phrase {
	rows := []phrase{{model: s.one(), text: s.words().one}, {model: s.All(), text: s.words().all}}
	rows = append(rows, phrase{model: LayerPCs, text: "Components of one layer (mean)"})
	for _, k := range rivalKinds {
		rows = append(rows, phrase{model: k.alone, text: k.title},
			phrase{model: s.Beside(k), text: capitalised(k.name) + " and " + s.words().name})
	}
	return append(rows, phrase{model: Covariates, text: "Covariates alone"})
}

// questions are the paired differences that a study reports, if it has both rows.
func (s Setting) questions() []phrase {
	name := s.words().name
	asked := []phrase{{s.All(), AllPCs, capitalised(name) + "'s lead over the components"}}
	for _, k := range rivalKinds {
		asked = append(asked, phrase{s.Beside(k), k.alone, "What " + name + " adds to " + k.name},
			phrase{s.Beside(k), s.All(), "What " + k.name + " " + k.verb("add") + " to " + name})
	}
	return append(asked, phrase{s.All(), Covariates, "What " + name + " adds to the covariates"})
}

// Describe says in plain words what a row of Table 1 predicts from.
func (s Setting) Describe(model string) string {
	return find(s.rows(), func(p phrase) bool { return p.model == model }).text
}

// Question says what a gain answers.
func (s Setting) Question(g Gain) string {
	return find(s.questions(), func(p phrase) bool { return p.model == g.Model && p.over == g.Over }).text
}

// label names a metric in a sentence.
func (s Setting) label(metric string) string {
	if s.Subject == Columns {
		return "value"
	}
	return MetricLabel(metric)
}

// MetricLabel names a metric of sparsity in a sentence.
func MetricLabel(metric string) string {
	return cmp.Or(map[string]string{
		"gini": "Gini index", "treves_rolls": "Treves-Rolls index", "zeros": "share of zeros",
		"mean": "mean activation", "hoyer": "Hoyer index",
	}[metric], metric)
}
