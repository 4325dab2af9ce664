package figure

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"beholder/internal/testkit"
)

func labelled(label string, y ...float64) Figure {
	return Figure{Name: "f", Panels: []Panel{
		{
			Title:  label,
			X:      Axis{Label: label},
			Y:      Axis{Label: label},
			Series: []Series{{Name: label, Y: y, Low: y, High: y}, {Kind: Points, Y: y}},
		},
		{X: Axis{Categories: []string{label, "b"}}, Series: []Series{{Kind: Bars, Y: y}}},
	}}
}

// texts parses an SVG, which may hold only inert elements, and returns its labels.
func texts(t rapid.TB, svg []byte) []string {
	var found []string
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return found
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "g", "path", "text"}, token.Name.Local) {
				t.Fatalf("unexpected element %s", token.Name.Local)
			}
			for _, attribute := range token.Attr {
				if strings.Contains(attribute.Value, "NaN") || strings.Contains(attribute.Value, "Inf") {
					t.Fatalf("bad coordinate in %s", attribute.Value)
				}
			}
		case xml.CharData:
			found = append(found, string(token))
		}
	}
}

func TestMarkupStaysText(t *testing.T) {
	const label = `<img src=x>&"`
	if !slices.Contains(texts(t, labelled(label, 1, 2).SVG()), label) {
		t.Error("the label is missing")
	}
}

func TestPanelsAreLettered(t *testing.T) {
	if !slices.Contains(texts(t, labelled("x", 1, 2).SVG()), "A. x") {
		t.Error("the first panel has no letter")
	}
}

func TestAnyTextAndValuesDraw(t *testing.T) {
	value := rapid.OneOf(rapid.Float64Range(-1e6, 1e6), rapid.SampledFrom([]float64{0, math.NaN(), math.Inf(1)}))
	rapid.Check(t, func(t *rapid.T) {
		f := labelled(rapid.String().Draw(t, "label"), rapid.SliceOfN(value, 0, 2).Draw(t, "y")...)
		texts(t, f.SVG())
	})
}

func TestPDFIsRepeatableAndKeepsItsText(t *testing.T) {
	f := labelled("R² − λ (é) 美😀", 1, 2)
	first, err := f.PDF()
	if err != nil {
		t.Fatal(err)
	}
	if second, _ := f.PDF(); !bytes.Equal(first, second) {
		t.Error("two PDFs of one figure differ")
	}
	if _, err := exec.LookPath("pdftotext"); err != nil {
		testkit.Missing(t, "pdftotext (poppler-utils)")
	}
	reader := exec.CommandContext(t.Context(), "pdftotext", "-", "-")
	reader.Stdin = bytes.NewReader(first)
	if text, err := reader.Output(); err != nil || !bytes.Contains(text, []byte("R² − λ (é) ??")) {
		t.Errorf("pdftotext read %q (error: %v)", text, err)
	}
}

func TestCSVHoldsThePlottedValues(t *testing.T) {
	f := Figure{Panels: []Panel{{Title: "=A1", X: Axis{Categories: []string{"fc1", "fc2"}}, Series: []Series{
		{Name: "s", Y: []float64{0.5, -2}, Low: []float64{0, -3}, High: []float64{1, -1}},
	}}}}
	const want = "panel,series,x,y,low,high\n'=A1,s,fc1,0.5,0,1\n'=A1,s,fc2,-2,-3,-1\n"
	if got := string(f.CSV()); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestTicksAreRound(t *testing.T) {
	var labels []string
	for _, tick := range roundTicks(-0.23, 0.61) {
		labels = append(labels, tick.Label)
	}
	if got, want := strings.Join(labels, " "), "−0.2 0.0 0.2 0.4 0.6"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
