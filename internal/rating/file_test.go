package rating

import (
	"encoding/json"
	"os"
	"reflect"
	"testing"

	"beholder/internal/measure/block"
	"beholder/internal/network/vgg"
	"beholder/internal/testkit"
	"beholder/weights/models"
)

func TestAModelOfVersion1LosesNoField(t *testing.T) {
	parsed := func(data []byte) (fields map[string]any) {
		if err := json.Unmarshal(data, &fields); err != nil {
			t.Fatal(err)
		}
		return fields
	}
	for _, name := range []string{"abstract-features", "portraits-sparsity"} {
		stored := testkit.Must(os.ReadFile("testdata/version1/" + name + ".json"))
		again := parsed(testkit.Must(testkit.Must(Read(stored)).Bytes()))
		for field, want := range parsed(stored) {
			if !reflect.DeepEqual(again[field], want) {
				t.Errorf("%s: %s did not survive", name, field)
			}
		}
	}
}

func TestShippedModelsKeepTheirPromises(t *testing.T) {
	for _, name := range models.Names() {
		m := testkit.Must(Read(testkit.Must(models.File(name))))
		if !m.Predictors.Has(block.Sparsity) && m.Layers > vgg.NumConv {
			t.Errorf("%s waits for %d layers", name, m.Layers)
		}
		if weak := m.About().Weak; weak != (name == "everyday-sparsity") {
			t.Errorf("%s: weak is %t", name, weak)
		}
		if card := m.Card; card.Question == "" || card.Raters == "" || card.Credit == "" || card.Terms == "" {
			t.Errorf("%s has the card %+v", name, card)
		}
	}
	leastR2 := map[string]float64{"everyday": 0.78, "abstract": 0.74, "representational": 0.74, "portraits": 0.85}
	for name, least := range leastR2 {
		m := testkit.Must(Read(testkit.Must(models.File(name + "-siglip"))))
		if m.CV.R2 < least || len(m.HeldOut) == 0 {
			t.Errorf("%s: R² %.3f, and %d training pictures", name, m.CV.R2, len(m.HeldOut))
		}
	}
	for name, leastR := range map[string]float64{"portraits-features": 0.5, "portraits-siglip": 0.55} {
		if cv := testkit.Must(Read(testkit.Must(models.File(name)))).CV; cv.R2 < 0.79 || cv.Elsewhere.R < leastR {
			t.Errorf("%s: R² %.3f, and r = %.2f on %s", name, cv.R2, cv.Elsewhere.R, cv.Elsewhere.Name)
		}
	}
}
