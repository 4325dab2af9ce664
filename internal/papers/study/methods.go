package study

import (
	"fmt"

	"beholder/internal/publish/report"
	"beholder/internal/stats/components"
	"beholder/internal/stats/ridge"
)

// Toolbox is the citation of the classic measures.
const Toolbox = "the Aesthetics Toolbox " +
	"(Redies, Bartho, Koßmann, Spehar, Hübner, Wagemans & Hayn-Leichsenring, arXiv:2408.10616)"

// methods returns paragraphs that an author can paste into a manuscript.
func (s *Study) methods() []string {
	paragraphs := []string{s.data.Measured, s.regressionMethods() + s.validationMethods()}
	if s.Components != nil {
		paragraphs = append(paragraphs, s.componentMethods())
	}
	for _, r := range s.data.Rivals {
		if r.usable != nil {
			paragraphs = append(paragraphs, s.rivalMethods(r.Kind))
		}
	}
	return paragraphs
}

func (s Summary) regressionMethods() string {
	scores, correction := "Mean ratings", ""
	if s.Choices {
		scores = "Bradley-Terry scores from choices between two images"
	}
	if len(s.Metrics[0].Layers) > 1 {
		correction = ", and p values were corrected across predictors by Holm's method"
	}
	text := fmt.Sprintf("%s (“%s”) were regressed on each z-scored predictor by least squares, with "+
		"heteroscedasticity-consistent (HC3) standard errors and degrees of freedom that allow for leverage%s. "+
		"Predictions came from ridge regression. ", scores, s.Rating, correction)
	if s.CovariateNames != nil {
		text += fmt.Sprintf("Every model also held these covariates, unpenalised: %s. Each R² is the increase over "+
			"that of the covariates alone, or over 0 if theirs was less. ", report.And(s.CovariateNames))
	}
	return text
}

func (s Summary) validationMethods() string {
	text := fmt.Sprintf("Models were validated on the same %d folds, repeated %d times (seed %d). ",
		s.Folds, s.Metrics[0].Models[0].Repeats, s.Seed)
	if s.Clusters < s.Images {
		by := s.GroupedBy
		if s.Pictures < s.Images && by != nearDuplicates {
			by += " and " + nearDuplicates
		}
		text += fmt.Sprintf("The images formed %d clusters (by %s), none of which was split between folds, "+
			"and standard errors were clustered by them. ", s.Clusters, by)
	}
	return text + fmt.Sprintf("Held-out R² is 1 − SSE/SST over held-out predictions, with the penalty chosen inside "+
		"each training fold. Its 95%% intervals, and those of paired differences, are bootstrap percentiles over %s, "+
		"without refitting. Paper-style R² follows the scripts of Dibot et al. (2023): it is the squared correlation "+
		"in each held-out fold, averaged, at the smallest penalty on glmnet's default path. Permutation p values "+
		"compare the penalised fit with those to %d shuffles of the ratings, so the least is %.2g.",
		s.sampled(), ridge.Shuffles, 1.0/(ridge.Shuffles+1))
}

func (s Summary) componentMethods() string {
	gram := "computed in full from activations held to 12 significant bits"
	if s.Sketch > 0 {
		gram = fmt.Sprintf("estimated from a count sketch of up to %d sums a layer", s.Sketch)
	}
	return fmt.Sprintf("For principal components, every neuron of a layer was standardised over all images, and "+
		"constant ones were dropped. The components came from the images' Gram matrix, %s; they use no ratings and "+
		"were not recomputed in each fold. Ratings were regressed by ridge on the components that hold %.0f%% of each "+
		"layer's variance (%d repeats; z-scored for paper-style R², otherwise left in proportion), and on the "+
		"first %d components of every layer, with and without sparsity (z-scored over all images and clipped at "+
		"±%d; for paper-style R², z-scored within each training fold).",
		gram, 100*components.VarianceShare, s.Components[0].Repeats, components.Leading, scoreLimit)
}

func (s Summary) rivalMethods(kind RivalKind) string {
	text := fmt.Sprintf("Ratings were also regressed by ridge on %s, with and without %s. So that neither set drowns "+
		"the other, each training fold also chose whether to penalise one of them more heavily (banded ridge).",
		kind.name, s.words().name)
	if kind != classicMeasures {
		return text
	}
	source := "came from the same table"
	if s.Table == "" {
		source = fmt.Sprintf("were taken at a long side of %d pixels", s.LongSide)
	}
	return fmt.Sprintf("The classic measures are %d of %s, and %s. %s In these models, predictors were z-scored over "+
		"all images and clipped at ±%d. Each %s's %s was also predicted from the measures, over %d repeats.",
		len(s.Classic.Measures), Toolbox, source, text, scoreLimit, s.words().unit, s.label(s.Metrics[0].Metric),
		overlapRepeats)
}

func (s Summary) comparisonMethods() string {
	clustered := ""
	if s.Comparison.RatersAreRandom {
		clustered = ", and clustered by both image and rater after allowing for how high each rater scored"
	}
	return fmt.Sprintf("The %s were divided by “%s”, and the ridge regressions were repeated within each group. "+
		"Each group's mean ratings were regressed on each predictor, z-scored over the whole set. Standard errors "+
		"were HC3%s. The slopes were compared by a Wald F test with estimated degrees of freedom, and Holm's "+
		"correction across predictors.", s.ByLevel, s.By, clustered)
}
