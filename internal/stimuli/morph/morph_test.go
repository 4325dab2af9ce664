package morph

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"beholder/internal/face/landmark"
	"beholder/internal/face/pointfile"
	"beholder/internal/face/portraits"
	"beholder/internal/publish/output"
	"beholder/internal/testkit"
)

const (
	testWidth = 180
	nose      = 6
)

var quietly = portraits.Run{Jobs: 2, Step: func(int, int) {}, LeftOut: func(error) {}}

// mask returns a hexagon of points round a nose, which may lie to one side or lower.
func mask(across, down float64) landmark.Shape {
	return landmark.Shape{
		{X: 40, Y: 8}, {X: 62, Y: 24}, {X: 62, Y: 56}, {X: 40, Y: 72}, {X: 18, Y: 56}, {X: 18, Y: 24},
		{X: 40 + across, Y: 40 + down},
	}
}

// flat returns a picture of one grey, with a white dot on the nose.
func flat(level uint8, shape landmark.Shape) *image.Gray {
	picture := &image.Gray{Pix: slices.Repeat([]uint8{level}, 80*80), Stride: 80, Rect: image.Rect(0, 0, 80, 80)}
	dot := image.Rect(-1, -1, 1, 1).Add(image.Pt(int(shape[nose].X), int(shape[nose].Y)))
	draw.Draw(picture, dot, image.White, image.Point{}, draw.Src)
	return picture
}

func put(path string, data []byte) string {
	testkit.Must(0, os.WriteFile(path, data, 0o600))
	return path
}

func savePicture(t *testing.T, name string, picture image.Image, shape landmark.Shape) string {
	dir := t.TempDir()
	put(filepath.Join(dir, name+".tem"), pointfile.Tem(shape, nil))
	return put(filepath.Join(dir, name+".png"), output.PNG(picture))
}

func saveMask(t *testing.T, name string, level uint8, shape landmark.Shape) string {
	return savePicture(t, name, flat(level, shape), shape)
}

// result is a picture that was made, and the points beside it.
type result struct {
	*image.RGBA
	points landmark.Shape
}

func open(dir, stem string) result {
	path := filepath.Join(dir, stem)
	picture := testkit.Must(png.Decode(bytes.NewReader(testkit.Must(os.ReadFile(path + ".png")))))
	return result{picture.(*image.RGBA), testkit.Must(pointfile.Read(".tem", testkit.Must(os.ReadFile(path+".tem"))))}
}

// expect checks a result's shape, its grey on the cheek, and that its dot is where its points put the nose.
func (r result) expect(t *testing.T, level uint8, shape landmark.Shape) {
	t.Helper()
	// Aligning each portrait on the mean first changes a sum of shapes only in the second order.
	if distance := landmark.ProcrustesDistance(r.points, shape); distance > 0.002 {
		t.Errorf("the points are %.4f from %v", distance, shape)
	}
	cheek := landmark.Shape{r.points[4], r.points[5], r.points[nose]}.Centre()
	if got := r.RGBAAt(int(cheek.X), int(cheek.Y)).G; got != level {
		t.Errorf("the cheek's grey is %d, want %d", got, level)
	}
	var dot landmark.Shape
	for i := range len(r.Pix) / 4 {
		if r.Pix[4*i] > 200 {
			dot = append(dot, landmark.Point{X: float64(i%testWidth) + 0.5, Y: float64(i/testWidth) + 0.5})
		}
	}
	if gap := r2.Norm(r2.Sub(dot.Centre(), r.points[nose])); !(gap < 0.75) {
		t.Errorf("the dot is %.2f pixels from its point", gap)
	}
}

func in(t *testing.T) Pictures { return Pictures{Run: quietly, Dir: t.TempDir(), Width: testWidth} }

func TestSeriesMixesShapeAndColour(t *testing.T) {
	parents := []string{saveMask(t, "a", 40, mask(0, -4)), saveMask(t, "b", 120, mask(4, 4))}
	blends := Blends{Pictures: in(t), Steps: 5, Draws: 1}
	testkit.Must(blends.Make(parents))
	for i := range 5 {
		open(blends.Dir, fmt.Sprintf("morph-%03d", i)).expect(t, uint8(40+20*i), mask(float64(i), float64(2*i-4)))
	}
}

func TestTransformAddsAShareOfTheDifference(t *testing.T) {
	subject := saveMask(t, "c", 100, mask(2, 0))
	from := Anchor{"a", []string{saveMask(t, "a1", 30, mask(0, -3)), saveMask(t, "a2", 50, mask(0, -1))}}
	to := Anchor{"b", []string{saveMask(t, "b", 80, mask(0, 4))}}
	for name, c := range map[string]struct {
		from   Anchor
		change Aspect
		by     float64
		stem   string
		level  uint8
		shape  landmark.Shape
	}{
		"both":         {from, Both, 50, "c_plus50", 120, mask(2, 3)},
		"backwards":    {from, Both, -50, "c_minus50", 80, mask(2, -3)},
		"not at all":   {from, Both, 0, "c_0", 100, mask(2, 0)},
		"shape":        {from, Shape, 50, "c_plus50", 100, mask(2, 3)},
		"colour":       {from, Colour, 50, "c_plus50", 120, mask(2, 0)},
		"more average": {Anchor{}, Both, 50, "c_plus50", 90, mask(1, 2)},
		"caricature":   {Anchor{}, Both, -100, "c_minus100", 120, mask(4, -4)},
	} {
		t.Run(name, func(t *testing.T) {
			transforms := Transforms{Pictures: in(t), From: c.from, To: to, By: []float64{c.by}, Change: c.change}
			if made, err := transforms.Make([]string{subject}); made.Pictures != 1 || made.LeftOut != 0 {
				t.Fatal(made, err)
			}
			open(transforms.Dir, c.stem).expect(t, c.level, c.shape)
		})
	}
}

func TestSymmetricalFaceIsItsOwnMirrorImage(t *testing.T) {
	picture := flat(60, mask(2, 0))
	draw.Draw(picture, image.Rect(0, 0, 32, 80), image.NewUniform(color.Gray{100}), image.Point{}, draw.Src)
	transforms := Transforms{Pictures: in(t), By: []float64{100}, Change: Both}
	if _, err := transforms.Make([]string{savePicture(t, "a", picture, mask(2, 0))}); err != nil {
		t.Fatal(err)
	}
	got := open(transforms.Dir, "a_plus100")
	got.expect(t, 80, mask(0, 0))
	for i := range len(got.Pix) / 4 {
		x, y := i%testWidth, i/testWidth
		left, right := got.RGBAAt(x, y).G, got.RGBAAt(testWidth-1-x, y).G
		if math.Abs(float64(left)-float64(right)) > 1 {
			t.Fatalf("pixel %d, %d is %d, and its twin %d", x, y, left, right)
		}
	}
}

func TestASpeckOnTheEdgeIsNotDrawnOut(t *testing.T) {
	picture := flat(180, mask(0, 0))
	draw.Draw(picture, image.Rect(38, 0, 42, 1), image.Black, image.Point{}, draw.Src)
	path := savePicture(t, "a", picture, mask(0, 0))
	blends := Blends{Pictures: in(t), Steps: 2, Draws: 1}
	testkit.Must(blends.Make([]string{path, path}))
	got := open(blends.Dir, "morph-000")
	edge := landmark.Align(mask(0, 0), got.points).Point(landmark.Point{X: 40}).Y
	if edge < 10 || got.RGBAAt(testWidth/2, int(edge)+1).G > 90 {
		t.Fatalf("the speck should be well inside the frame, at row %.0f", edge)
	}
	for i := range (int(edge) - 1) * testWidth {
		if got.Pix[4*i] != 180 {
			t.Fatalf("beyond the photo, pixel %d, %d is %d", i%testWidth, i/testWidth, got.Pix[4*i])
		}
	}
}

func TestPlainBackgroundLeavesTheFaceAlone(t *testing.T) {
	blends := Blends{Pictures: in(t), Steps: 3, Draws: 1}
	blends.Background = "#1020f0"
	testkit.Must(blends.Make([]string{saveMask(t, "a", 40, mask(0, 0)), saveMask(t, "b", 80, mask(0, 0))}))
	got := open(blends.Dir, "morph-001")
	got.expect(t, 60, mask(0, 0))
	for _, p := range []image.Point{{}, {2, 110}, {testWidth / 2, 217}} {
		if colour := got.RGBAAt(p.X, p.Y); colour != (color.RGBA{0x10, 0x20, 0xf0, 255}) {
			t.Errorf("%v is %v", p, colour)
		}
	}
	for _, text := range []string{"", "fff", "blurple", "#12345g"} {
		if parseColour(text) != nil {
			t.Errorf("%q is taken for a colour", text)
		}
	}
}

func TestImpossibleTransformsAreRefused(t *testing.T) {
	subject, lopsided, long := saveMask(t, "a", 40, mask(0, 0)), mask(0, 0), mask(0, 0)
	lopsided[1], lopsided[2], long[3].Y = landmark.Point{X: 50, Y: 10}, landmark.Point{X: 75, Y: 30}, 50
	to := Anchor{"b", []string{saveMask(t, "b", 40, long)}}
	for want, c := range map[string]struct {
		image string
		to    Anchor
		by    []float64
	}{
		"nothing says how far":             {subject, to, nil},
		"50% is asked for twice":           {subject, to, []float64{50, 50}},
		"up to 500% either way, not 5000":  {subject, to, []float64{5000}},
		"no longer fits in the picture":    {subject, to, []float64{10, -400}},
		"cannot be paired left with right": {saveMask(t, "c", 40, lopsided), Anchor{}, []float64{100}},
		"gone: it has no portrait":         {subject, Anchor{"gone", []string{"gone.png"}}, []float64{50}},
	} {
		transforms := Transforms{Pictures: in(t), To: c.to, By: c.by, Change: Both}
		_, err := transforms.Make([]string{c.image})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if left := contents(transforms.Dir); len(left) > 0 {
			t.Errorf("%s: %d files were left", want, len(left))
		}
	}
}

func TestNoAverageIsDrawnTwice(t *testing.T) {
	for _, c := range []struct{ count, size, draws, want int }{
		{3, 2, 5, 3}, {6, 3, 20, 20}, {4, 4, 2, 1}, {2000, 1000, 2, 2},
	} {
		recipes, seen := averages(c.count, c.size, c.draws, rand.New(rand.NewPCG(1, 2))), map[string]bool{}
		for _, r := range recipes {
			seen[fmt.Sprint(r.members)] = true
		}
		if len(recipes) != c.want || len(seen) != c.want {
			t.Errorf("%+v: %d averages, of which %d differ", c, len(recipes), len(seen))
		}
	}
}

// Half way to a face without texture, the skin keeps half of its own.
func TestTransformMeasuresTheSkinThatItSmoothed(t *testing.T) {
	grainy, random := flat(0, mask(2, 0)), rand.New(rand.NewPCG(1, 2))
	for i := range grainy.Pix {
		grainy.Pix[i] = uint8(60 + random.IntN(120))
	}
	subject, plain := savePicture(t, "a", grainy, mask(2, 0)), Anchor{"b", []string{saveMask(t, "b", 120, mask(2, 0))}}
	for change, want := range map[Aspect]float64{Both: 1, Shape: 0} {
		transforms := Transforms{Pictures: in(t), To: plain, By: []float64{50}, Change: change}
		testkit.Must(transforms.Make([]string{subject}))
		row := testkit.ReadCSV(t, filepath.Join(transforms.Dir, TransformList))[0]
		if math.Abs(row.Float(t, "smoothness_change")-want) > 0.15 || row["typicality_change"] != "" {
			t.Errorf("%s: got %v", change, row)
		}
	}
}
