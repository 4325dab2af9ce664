package results

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"slices"
	"testing"

	"beholder/internal/papers/study"
	"beholder/internal/publish/report"
	"beholder/internal/publish/verdict"
)

func committed(t *testing.T) sparsityStudies {
	t.Helper()
	s, err := loadSparsity()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestCommittedStudiesAreWholeAndAtFullPrecision(t *testing.T) {
	for i, set := range committed(t).images {
		whole := len(set.Components) == 15 && len(set.Metrics) == 2 && set.Classic != nil
		if want := []int{5500, 102, 806, 239, 238}[i]; set.Images != want || !whole {
			t.Errorf(
				"%s has %d images, want %d with components, classic measures and two metrics",
				set.name,
				set.Images,
				want,
			)
		}
		if set.Weights != "full@57b02691" || set.Resize != "bicubic" {
			t.Errorf("%s was made with %s", set.name, set.Origin())
		}
	}
}

func TestCommittedStudiesOfSigLIPAreWholeAndAtFullPrecision(t *testing.T) {
	s := committed(t)
	for i, set := range s.siglip {
		if set.Images != s.images[i].Images {
			t.Errorf("%s has %d images, and %d with VGG16", set.name, set.Images, s.images[i].Images)
		}
		if set.Weights != "siglip-full@2c63cb7d" || len(set.gini().Layers) != 12 || set.Metrics[1].Metric != "hoyer" {
			t.Errorf("%s has %d layers, from %s", set.name, len(set.gini().Layers), set.Weights)
		}
	}
}

func TestVerdictsFollowTheNumbers(t *testing.T) {
	s := committed(t)
	if got := s.tableClaim().Verdict; got != verdict.Holds || s.tableGap() > 0.5 {
		t.Errorf("Table 1 is reproduced to %.2f points, and the verdict is %q", s.tableGap(), got)
	}
	s.tables[2].gini().Models[1].R2Paper = 0.237
	if got := s.tableClaim().Verdict; got != verdict.Fails || math.Abs(s.tableGap()-2) > 1e-9 {
		t.Errorf("two points below MART's published 25.7 give a gap of %.2f and %q", s.tableGap(), got)
	}

	ahead, behind, unclear := [2]float64{1, 2}, [2]float64{-2, -1}, [2]float64{-1, 1}
	for want, leads := range map[verdict.Verdict][3][2]float64{
		verdict.Holds:        {ahead, ahead, ahead},
		verdict.InPart:       {behind, ahead, unclear},
		verdict.Fails:        {behind, unclear, unclear},
		verdict.Inconclusive: {unclear, unclear, unclear},
	} {
		for i, set := range s.facesAndFigures() {
			set.gini().Gains[0] = study.Gain{
				Model: study.AllSparsity,
				Over:  study.AllPCs,
				Low:   leads[i][0],
				High:  leads[i][1],
			}
		}
		if got := s.leadClaim().Verdict; got != want {
			t.Errorf("leads of %v: got %q, want %q", leads, got, want)
		}
	}
}

// If new results break this, reword the finding on classic measures.
func TestTheAnswerOnClassicMeasuresFollowsTheNumbers(t *testing.T) {
	for _, set := range committed(t).images {
		first, last := set.Classic.Layers[0], set.Classic.Layers[12]
		if first.Explained.Low < 0.5 || last.Explained.High > 0.5 {
			t.Errorf("%s: they predict %+v of %s and %+v of %s",
				set.name, first.Explained, first.Layer, last.Explained, last.Layer)
		}
	}
}

func TestPageOpensWithFindingsWhoseLinksLeadSomewhere(t *testing.T) {
	page, err := Page()
	if err != nil {
		t.Fatal(err)
	}
	body, err := page.Body("")
	if err != nil || !bytes.Contains(body, []byte("Findings at a glance")) || bytes.Contains(body, []byte("NaN")) {
		t.Errorf("the page lacks its findings, or has a NaN (error: %v)", err)
	}
}

func TestALinkLeadsToTheNumbersThatItsClaimQuotes(t *testing.T) {
	page, err := Page()
	if err != nil {
		t.Fatal(err)
	}
	quoting, shown := page.Findings, map[string]string{}
	for _, section := range page.Sections {
		for _, block := range section.Blocks {
			switch b := block.(type) {
			case report.Claims:
				for _, claim := range b {
					quoting = append(quoting, report.Finding{Text: claim.Measured, See: claim.See})
				}
			case report.Table:
				shown[b.Name] = fmt.Sprint(b.Caption, b.Rows)
			case report.Figure:
				shown[b.Name] = b.Caption
				for _, panel := range b.Panels {
					for _, series := range panel.Series {
						shown[b.Name] += fmt.Sprint(series.Notes)
					}
				}
			}
		}
	}
	interval, number := regexp.MustCompile(`\(\S+ to \S+\)`), regexp.MustCompile(`−?\d+\.\d+`)
	for _, finding := range quoting {
		var there []string
		for _, link := range finding.See {
			there = append(there, number.FindAllString(shown[link.Figure], -1)...)
		}
		for _, quoted := range number.FindAllString(interval.ReplaceAllString(finding.Text, ""), -1) {
			if !slices.Contains(there, quoted) {
				t.Errorf("%s is not in %v: %s", quoted, finding.See, finding.Text)
			}
		}
	}
}
