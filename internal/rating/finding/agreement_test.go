package finding

import (
	"cmp"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"beholder/internal/measure/analysis"
	"beholder/internal/network/pack"
	"beholder/internal/network/zoo"
	"beholder/internal/photo"
	"beholder/internal/rating/kind"
	"beholder/internal/testkit"
	"beholder/weights"
)

var overOASIS = flag.Bool("oasis", false, "check the findings of all of OASIS, and of all its pairs")

// claimAbout reads back the clause that speaks of a group. Of the whole scene, silence means nothing to remark on.
func claimAbout(sentence, group string) string {
	first, last, _ := strings.Cut(strings.ToLower(sentence), " in the whole scene")
	if group == "the whole scene" {
		return cmp.Or(strings.TrimPrefix(strings.TrimLeft(last, ", "), "it is "), "ordinary, or alike")
	}
	for clause := range strings.SplitSeq(first, "; ") {
		if strings.Contains(clause, group) || strings.Contains(clause, "from fine detail to objects") {
			return clause
		}
	}
	return ""
}

var share = regexp.MustCompile(`^(sparser|denser) than (\d|nearly all)`)

// agrees tells whether a claim is true of a percentile, which is what the chart draws.
func agrees(claim string, percentile float64) bool {
	parts := share.FindStringSubmatch(claim)
	if parts == nil {
		return strings.HasPrefix(claim, "ordinary") && 25 <= percentile && percentile <= 75
	}
	if parts[1] == "denser" {
		percentile = 100 - percentile
	}
	tenths := testkit.Must(strconv.ParseFloat(strings.Replace(parts[2], "nearly all", "10", 1), 64))
	return math.Abs(percentile-10*tenths) <= 5
}

// checkAgreement holds each sentence, and that of each pair, against the headings and the chart.
func checkAgreement(t *testing.T, findings []Finding) {
	t.Helper()
	for i, a := range findings {
		for _, rank := range a.Groups {
			claim := claimAbout(a.Sentence, rank.Name)
			if !strings.HasPrefix(claim, rank.Words) || !agrees(claim, rank.Percentile) {
				t.Fatalf("%q stands over %+v", a.Sentence, rank)
			}
		}
		for _, b := range findings[:i] {
			sentence := Compare("left", a, "right", b)
			for g, left := range a.Groups {
				claim, right := claimAbout(sentence, left.Name), b.Groups[g]
				gap := left.Percentile - right.Percentile
				isAlike := strings.Contains(claim, "alike") && left.Words == right.Words && math.Abs(gap) < 10
				if !isAlike && !(strings.HasPrefix(claim, "left is") && gap > 0) &&
					!(strings.HasPrefix(claim, "right is") && gap < 0) {
					t.Fatalf("%q stands over %+v and %+v", sentence, left, right)
				}
			}
		}
	}
}

func TestNothingOpposesTheSentence(t *testing.T) {
	random, everyday := rand.New(rand.NewPCG(1, 2)), shipped()[kind.Everyday]
	findings := make([]Finding, 150)
	for i := range findings {
		var layers []analysis.Layer
		for _, ginis := range everyday.Layers {
			layers = append(layers, analysis.Layer{Gini: float64(ginis[random.IntN(len(ginis))])})
		}
		findings[i] = Describe(layers, kind.Everyday)
	}
	checkAgreement(t, findings)
}

func TestNothingOpposesTheSentenceInOASIS(t *testing.T) {
	if !*overOASIS {
		t.Skip("skipped: `make validate-findings` runs it")
	}
	model, err := pack.Load(weights.Pack(), zoo.VGG16)
	if err != nil {
		t.Fatal(err)
	}
	analyzer := analysis.New(model, analysis.Options{})
	var findings []Finding
	for _, path := range testkit.Must(filepath.Glob(testkit.Shared(t, "data/oasis/images/*.jpg"))) {
		picture := testkit.Must(photo.Decode(testkit.Must(os.ReadFile(path))))
		findings = append(findings, Describe(analyzer.Analyze(picture.Input(photo.Bicubic)), kind.Everyday))
	}
	checkAgreement(t, findings)
	t.Logf("%d pictures and %d pairs", len(findings), len(findings)*(len(findings)-1)/2)
}
