package lab

import (
	"flag"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"beholder/internal/testkit"
)

var refit = flag.Bool("refit", false, "refit the sex task for every pair, as the page does (slow)")

var (
	finding = regexp.MustCompile(`^The [^.]+ is (more|less|as) typical [^.]+\(dotted\)(?:, by ([\d.]+))?\. ?(.*)$`)
	border  = regexp.MustCompile(`^At (\d+)% B, where (a \w+) turns into (a \w+), the curve (.+)\.$`)
)

// untruth reads a scene's words as a visitor would, and names the first claim that its drawing denies.
func untruth(s *Scene, average bool) string {
	a, b, mix := s.Steps[0], s.Steps[len(s.Steps)-1], len(s.Steps)-1
	if !average {
		mix /= 2
		if math.Abs(s.Baseline-(a.Typicality+b.Typicality)/2) > 1e-9 {
			return "the dotted line"
		}
	}
	said, gain := finding.FindStringSubmatch(s.Reason), s.Steps[mix].Typicality-s.Baseline
	if said == nil {
		return "the first sentence"
	}
	size, _ := strconv.ParseFloat(said[2], 64)
	size *= map[string]float64{"more": 1, "less": -1}[said[1]]
	heading := map[string]string{"more": "Beauty", "less": "Ugliness", "as": "No clear difference"}[said[1]]
	if math.Abs(size-gain) > 0.0501 || !strings.HasPrefix(s.Verdict, heading) {
		return "the verdict"
	}
	distance := func(step int) float64 { return math.Hypot(s.Map.Path[step][0], s.Map.Path[step][1]) }
	var holds bool
	cause := said[3]
	switch where := border.FindStringSubmatch(cause); {
	case cause == "":
		holds = said[1] == "as"
	case strings.HasPrefix(cause, "Quirks cancel out"):
		holds = gain > 0 && distance(mix) < max(distance(0), distance(len(s.Steps)-1))
	case strings.HasPrefix(cause, "Every blend"):
		holds = !slices.ContainsFunc(s.Steps, func(s Step) bool { return !strings.Contains(cause, s.TakenFor+".") })
	case where != nil:
		at := testkit.Must(strconv.Atoi(where[1]))
		below := func(end Step) bool { return s.Steps[at].Typicality < end.Typicality }
		dips := slices.ContainsFunc(
			s.Steps,
			func(s Step) bool { return s.Typicality < min(a.Typicality, b.Typicality) },
		)
		holds = s.Steps[max(at-1, 0)].TakenFor == where[2] && s.Steps[min(at+1, blendSteps)].TakenFor == where[3] &&
			map[string]bool{
				"dips below both A and B":     below(a) && below(b),
				"is below A, but not below B": below(a) && !dips,
				"is below B, but not below A": below(b) && !dips,
				"is no lower than A or B":     !below(a) && !below(b) && !dips,
			}[where[4]]
	default:
		holds = strings.HasSuffix(cause, " for "+s.Steps[mix].TakenFor+".")
	}
	if !holds {
		return "the explanation"
	}
	return ""
}

func TestTheWordsHoldForEveryPair(t *testing.T) {
	for _, task := range []string{"none", "sex", "familiar"} {
		t.Run(task, func(t *testing.T) {
			t.Parallel()
			l := london(t)
			// Refitting takes nearly all of a scene's time, so most pairs share one sex task.
			shared := testkit.Must(l.bySex(nil))
			for a := range l.space.Members {
				for b := range a + 1 {
					setup := Setup{Task: task, Parents: [2]Parent{{Member: a}, {Member: b}}}
					var scene *Scene
					if task == "sex" && !*refit && a-b != 20 {
						sources, _ := l.sources(setup)
						scene = shared.scene(setup, sources)
					} else {
						scene = testkit.Must(l.Scene(setup))
					}
					if claim := untruth(scene, false); claim != "" {
						t.Fatalf("faces %d and %d: %s is false in %q", a+1, b+1, claim, scene.Reason)
					}
				}
			}
		})
	}
}

func TestTheWordsHoldForDrawnFacesAndAverages(t *testing.T) {
	l := london(t)
	for seed := range uint64(12) {
		for _, task := range []string{"none", "sex", "familiar"} {
			parents := [2]Parent{{Seed: 2*seed + 1, Side: First}, {Seed: 2*seed + 2, Side: Second}}
			setup := Setup{Task: task, Parents: parents, Seed: seed, Average: seed%2 == 0}
			scene := testkit.Must(l.Scene(setup))
			if claim := untruth(scene, setup.Average); claim != "" {
				t.Errorf("%+v: %s is false in %q", setup, claim, scene.Reason)
			}
		}
	}
}

func TestTheFirstSideOfTheSexTaskIsWomen(t *testing.T) {
	if got := london(t).sexTask.Categories[0].Name; got != "female" {
		t.Errorf("the first category is %q", got)
	}
}
