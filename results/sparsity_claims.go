package results

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"beholder/internal/papers/study"
	"beholder/internal/publish/report"
	"beholder/internal/publish/verdict"
	"beholder/internal/stats"
)

// How many points of R² a figure may be off and still be the published one.
const (
	sameValues   = 1 // from the authors' own values, given that their folds and rounding differ
	otherWeights = 5 // from the images
)

// bounded is a claim that a measure lies on one side of a bound, in each of some sets.
type bounded struct {
	says, measured string // the second has a place for the figures
	sets           ratedSets
	of             measure
	lies           func(stats.Estimate, float64) verdict.Verdict
	bound          float64
	see            []report.Link
}

func (b bounded) claim() report.Claim {
	verdicts := each(b.sets, func(set ratedSet) verdict.Verdict { return b.lies(b.of(set), b.bound) })
	measured := fmt.Sprintf(b.measured, b.sets.figures(b.of))
	return report.Claim{Says: b.says, Verdict: verdict.All(verdicts...), Measured: measured, See: b.see}
}

func (s sparsityStudies) claims() report.Claims {
	scut := s.scut()
	return report.Claims{
		s.tableClaim(), s.headlineClaim(), s.otherSetsClaim(), s.signClaim(), s.bestLayerClaim(), s.significanceClaim(),
		s.leadClaim(),
		bounded{
			says: "For abstract paintings it is the features that predict better.", measured: leadIs,
			sets: s.images.named("Abstract"), of: leadOverPCs, lies: verdict.Below, see: see(gainsTable),
		}.claim(),
		bounded{
			says: "For faces and figurative paintings, no one layer's features explain more than 4%.",
			measured: "The best layer's held-out R² is %s. On SCUT its paper-style R² is " +
				report.Percent(scut.BestComponents().R2Paper) + ".",
			sets: s.facesAndFigures(), of: bestLayersPCs, lies: verdict.Below, bound: 0.04,
			see: see(imagesTable, componentsFigure),
		}.claim(),
		bounded{
			says: fmt.Sprintf("For faces and figurative paintings, sparsity adds to those three components a layer: "+
				"%.1f points on SCUT.", scut.published(study.PCsAndSparsity)-scut.published(study.AllPCs)),
			measured: "In points of held-out R², it adds %s.",
			sets:     s.facesAndFigures(), of: addedToPCs, lies: verdict.Above, see: see(gainsTable),
		}.claim(),
		bounded{
			says:     "The Treves-Rolls index leads to the same conclusions as the Gini index.",
			measured: "On the sets that the Gini index predicts, the held-out R² of Treves-Rolls is %s.",
			sets:     s.images.where(allSparsity.isPositive), of: secondMetric, lies: verdict.Above,
			see: see(imagesTable),
		}.claim(),
	}
}

// tableGap is the largest distance, in points, from a sparsity row of Table 1.
func (s sparsityStudies) tableGap() (gap float64) {
	for _, set := range s.tables {
		for _, model := range tableRows[:2] {
			gap = max(gap, math.Abs(100*set.model(model).R2Paper-set.published(model)))
		}
	}
	return gap
}

func (s sparsityStudies) tableClaim() report.Claim {
	return report.Claim{
		Says:    "The sparsity of all layers explains 14 to 28% of the variance in ratings of faces and paintings.",
		Verdict: verdict.OfFact(s.tableGap() <= sameValues),
		Measured: fmt.Sprintf("From the authors' own sparsity values, the eight sparsity figures of their Table 1 "+
			"come back to within %.1f points of paper-style R².", s.tableGap()),
		See: append(see(authorsTable), publishedFigure.panel("A")),
	}
}

func (s sparsityStudies) headlineClaim() report.Claim {
	all, claimed := s.scut().model(study.AllSparsity), s.scut().published(study.AllSparsity)
	return report.Claim{
		Says:    fmt.Sprintf("On SCUT's 5,500 faces it explains %.1f%%.", claimed),
		Verdict: verdict.Above(all.Estimate(), (claimed-otherWeights)/100),
		Measured: fmt.Sprintf("From the photos, with retrained weights, held-out R² is %s and paper-style R² is %s.",
			report.PercentInterval(all.Estimate()), report.Percent(all.R2Paper)),
		See: append(see(imagesTable), publishedFigure.panel("B")),
	}
}

func (s sparsityStudies) otherSetsClaim() report.Claim {
	return bounded{
		says:     "Sparsity predicts beauty across different kinds of picture.",
		measured: "On four sets that the paper did not use, held-out R² is %s.",
		sets:     s.images[1:], of: allSparsity, lies: verdict.Above, see: see(imagesTable),
	}.claim()
}

func (s sparsityStudies) signClaim() report.Claim {
	theirsUp, theirsDown := s.tables.clearSlopes()
	oursUp, oursDown := s.images.clearSlopes()
	hasBoth := map[bool]verdict.Verdict{true: verdict.Holds, false: verdict.Inconclusive}
	return report.Claim{
		Says: "Sparser is not always more beautiful. The sign varies with the layer and the set, " +
			"against the authors' own prediction.",
		Verdict: verdict.All(hasBoth[min(theirsUp, theirsDown) > 0], hasBoth[min(oursUp, oursDown) > 0]),
		Measured: fmt.Sprintf("Of the slopes that are clear of chance, %d are positive and %d negative in the "+
			"authors' values, and %d and %d in our five sets.", theirsUp, theirsDown, oursUp, oursDown),
		See: see(tablesFigure, imagesFigure),
	}
}

func (s sparsityStudies) bestLayerClaim() report.Claim {
	ours := s.scut().bestLayer()
	tests := []verdict.Verdict{verdict.OfFact(slices.Contains(s.scut().bestLayers, ours.Layer))}
	var theirs []string
	for _, set := range s.tables {
		best := set.bestLayer()
		theirs = append(theirs, fmt.Sprintf("%s on %s (%s)", best.Layer, set.name, report.Percent(best.R2Paper)))
		tests = append(tests, verdict.OfFact(slices.Contains(set.bestLayers, best.Layer)),
			verdict.OfFact(math.Abs(100*best.R2Paper-set.bestR2) <= sameValues))
	}
	const measured = "By paper-style R², the authors' values give %s. With our weights, SCUT's best is %s (%s)."
	return report.Claim{
		Says: "The best single layer is conv1_2 on CFD (11%), SCUT (17.5%) and MART (9%), " +
			"and one of the last two convolutions on JEN (8%).",
		Measured: fmt.Sprintf(measured, report.And(theirs), ours.Layer, report.Percent(ours.R2Paper)),
		Verdict:  verdict.All(tests...), See: see(authorsTable, imagesTable),
	}
}

func (s sparsityStudies) significanceClaim() report.Claim {
	var models, missed int
	for _, set := range s.tables {
		for _, layer := range set.gini().Layers {
			if models++; layer.OLSP >= 1e-6 {
				missed++
			}
		}
	}
	return report.Claim{
		Says:    "Each layer's R² is significant in every set, at p < 0.000001.",
		Verdict: verdict.OfFact(missed == 0),
		Measured: fmt.Sprintf("By the usual F test of a regression's R², %d of the %d models miss that level in the "+
			"authors' own values. The paper does not say which test it used.", missed, models),
	}
}

const leadIs = "Sparsity's lead, in points of held-out R², is %s."

func (s sparsityStudies) leadClaim() report.Claim {
	return bounded{
		says: "For faces and figurative paintings, sparsity predicts better than the layers' features, " +
			"taken as three principal components a layer. The authors urge caution about this comparison.",
		measured: leadIs, sets: s.facesAndFigures(), of: leadOverPCs, lies: verdict.Above, see: see(gainsTable),
	}.claim()
}

// findings put the main claims in a sentence or two each.
func (s sparsityStudies) findings() []report.Finding {
	of := func(claim report.Claim, text string, values ...any) report.Finding {
		return report.Finding{Text: fmt.Sprintf(text, values...), Verdict: claim.Verdict, See: claim.See}
	}
	scut, figures := s.scut(), each(s.images[1:], func(set ratedSet) string {
		return set.name + " " + report.Percent(allSparsity(set).Value) + "%"
	})
	return []report.Finding{
		of(s.headlineClaim(), "Sparsity predicts how 5,500 faces are rated. Its held-out R² is %s%%, "+
			"where the paper reports a paper-style %.1f%%.",
			report.Percent(allSparsity(scut).Value), scut.published(study.AllSparsity)),
		of(s.otherSetsClaim(), "The paper finds that sparsity predicts beauty in different kinds of picture. "+
			"On four sets that it did not use, held-out R² is: %s.", strings.Join(figures, ", ")),
		of(s.signClaim(), "Sparser does not simply mean more beautiful. "+
			"As the paper found, the sign changes with the layer."),
		of(s.leadClaim(), "For faces and figurative paintings, the paper finds that sparsity predicts better than "+
			"the features themselves. Here it is clearly behind on %s, and clearly ahead on %s.",
			s.facesAndFigures().namesWhere(leadOverPCs.isNegative),
			s.facesAndFigures().namesWhere(leadOverPCs.isPositive)),
		of(report.Claim{See: see(networksTable)}, "Does the effect belong to VGG16 alone? The sparsity of SigLIP, "+
			"a very different network, clearly predicts ratings on %s. That of VGG16 does on %s.",
			s.siglip.namesWhere(allSparsity.isPositive), s.images.namesWhere(allSparsity.isPositive)),
		// A test holds these words to the summaries.
		of(report.Claim{See: see(overlapFigure, classicTable)}, "Is sparsity an old measure renamed? In the early "+
			"layers it is largely a blend of old ones, but not in the deep layers. Classic measures, such as "+
			"contrast, symmetry and complexity, predict %s of it in the first layer, and %s in the last convolution. "+
			"In predicting ratings, sparsity clearly adds to them on %s. They clearly add to it on %s.",
			s.overlapRange("conv1_1"), s.overlapRange("conv5_3"),
			s.images.namesWhere(addedToClassic.isPositive), s.images.namesWhere(addedByClassic.isPositive)),
	}
}
