package sculpt

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"beholder/internal/compute/kernel"
	"beholder/internal/measure/block"
	"beholder/internal/measure/classic"
	"beholder/internal/network/pack"
	"beholder/internal/network/vgg"
	"beholder/internal/network/zoo"
	"beholder/internal/photo"
	"beholder/internal/testkit"
	"beholder/weights"
)

var packModel = sync.OnceValue(func() *vgg.Model {
	model, err := pack.Load(weights.Pack(), zoo.VGG16)
	return testkit.Must(model, err).(*vgg.Model)
})

func packNetwork() *vgg.Network { return packModel().NewNetwork() }

func coffee(t *testing.T) *photo.Picture {
	return testkit.Must(
		photo.Decode(testkit.Must(os.ReadFile(filepath.Join(testkit.Root(t), "web/samples/coffee.jpg")))),
	)
}

func start(picture *photo.Picture, layer int) *Work {
	return New(packNetwork()).Start(picture, Options{Layer: layer, Resize: photo.Bicubic})
}

// classicsOf gives the complexity as a logarithm, the Fourier slope and the mean saturation. The
// classic package shares no code with the constraints, and is itself tested against the Aesthetics Toolbox.
func classicsOf(picture *photo.Picture) (values [3]float64) {
	measured := classic.Measure(picture, 0)
	for i, name := range []string{"complexity", "fourier_slope_redies", "mean_hsv_s"} {
		named := func(m block.ClassicMeasure) bool { return m.Name == name }
		values[i] = measured[slices.IndexFunc(block.ClassicMeasures[:], named)].Float()
	}
	values[0] = math.Log(values[0])
	return values
}

func TestAShiftAndItsShamHoldTheRest(t *testing.T) {
	t.Parallel()
	const layer, shift = 6, -0.5
	source, judge := coffee(t), New(packNetwork())
	work, was := start(source, layer), classicsOf(source)
	mean, contrast := LevelsOf(source.Scaled(source.Size()))
	check := func(step Step, want float64) {
		made := photo.FromImage(step.Picture)
		for view, tolerance := range map[View]float64{{}: aim, {Mirrored: true}: 0.08, {Halved: true}: 0.08} {
			moved := judge.Gini(
				view.Input(made, photo.Bicubic),
				layer,
			) - judge.Gini(
				view.Input(source, photo.Bicubic),
				layer,
			)
			if moved /= Spread[layer]; !step.Reached || math.Abs(moved-want) > tolerance {
				t.Errorf("%+v: a shift of %g came to %.3f", view, want, moved)
			}
		}
		is := classicsOf(made)
		for i, tolerance := range []float64{0.01, 0.02, 0.003} {
			if math.Abs(is[i]-was[i]) > tolerance {
				t.Errorf("at %g, the classic measures went from %v to %v", want, was, is)
			}
		}
		if m, c := LevelsOf(step.Picture); math.Abs(m-mean) > 0.5 || math.Abs(c-contrast) > 0.5 {
			t.Errorf("at %g, the levels went from %g and %g to %g and %g", want, mean, contrast, m, c)
		}
		if !bytes.Equal(Paint(source, *step.Edit).Pix, step.Picture.Pix) {
			t.Errorf("at %g, the edit paints another picture than the step's", want)
		}
	}
	step := Last(work.Toward(shift))
	check(step, shift)
	sham := Last(work.Sham(step))
	check(sham, 0)
	if ratio := (1 - sham.Similarity) / (1 - step.Similarity); math.Abs(ratio-1) > 0.1 {
		t.Errorf("the sham has an SSIM of %g, for %g", sham.Similarity, step.Similarity)
	}
}

func TestAnImpossibleTargetEndsOnTheNearestSoundStep(t *testing.T) {
	t.Parallel()
	var last Step
	nearest := 0.0
	for last = range start(coffee(t), 0).Toward(5) {
		if last.isSound() {
			nearest = max(nearest, last.Shift)
		}
	}
	if last.Reached || last.Shift != nearest || nearest < 0.05 || last.Similarity < LeastSimilarity {
		t.Errorf("the last step has %g (reached: %t, SSIM %g) and the nearest %g",
			last.Shift, last.Reached, last.Similarity, nearest)
	}
}

func TestAnEditDependsOnNothingThatCameBetween(t *testing.T) {
	t.Parallel()
	source := photo.FromImage(coffee(t).Scaled(240, 160))
	work := start(source, 0)
	alone := Last(work.Toward(-0.1))
	var shared Step
	for shared = range work.Toward(-0.1) {
		work.sculptor.Gini(source.Input(photo.Nearest), 0)
	}
	if *alone.Edit != *shared.Edit || alone.Edit.size() == 0 {
		t.Error("the edits differ, or are empty")
	}
}

func TestAPictureWithoutDetailIsLeftAsItIs(t *testing.T) {
	t.Parallel()
	for level, size := range map[uint8]image.Point{0: {30, 20}, 140: {1, 1}, 255: {2, 300}} {
		flat := image.NewRGBA(image.Rectangle{Max: size})
		copy(flat.Pix, bytes.Repeat([]uint8{level, level, level, 255}, size.X*size.Y))
		if step := Last(
			start(photo.FromImage(flat), 0).Toward(1),
		); step.Reached ||
			!bytes.Equal(step.Picture.Pix, flat.Pix) {
			t.Errorf("level %d: the picture changed, or the target counts as reached", level)
		}
	}
}

func TestNoEditTouchesAFlatGround(t *testing.T) {
	t.Parallel()
	ground, subject := image.NewRGBA(image.Rect(0, 0, 330, 250)), image.Rect(61, 47, 260, 190)
	draw.Draw(ground, ground.Rect, image.NewUniform(color.Gray{128}), image.Point{}, draw.Src)
	draw.Draw(ground, subject, coffee(t).Scaled(subject.Dx(), subject.Dy()), image.Point{}, draw.Src)
	p := newPainter(photo.FromImage(ground))
	if !bytes.Equal(p.paint(new(Edit)).Pix, ground.Pix) {
		t.Fatal("no edit, and yet a change")
	}
	rapid.Check(t, func(t *rapid.T) {
		var edit Edit
		for b, band := range bands {
			copy(edit.grid(b), slices.Repeat([]float32{rapid.Float32Range(band.least(), 1).Draw(t, "gain")}, gridLen))
		}
		for i, level := range p.paint(&edit).Pix {
			// The pixels that touch the subject are a part of its edge.
			if at := image.Pt(i/4%330, i/4/330); level != ground.Pix[i] && !at.In(subject.Inset(-2)) {
				t.Fatalf("the ground at %v went to %d", at, level)
			}
		}
	})
}

// Half the contrast about the same mean has a closed form, where every window has a variance of 50² or so.
func TestSimilarityOfAFadedChessboard(t *testing.T) {
	board := func(amplitude float32) grey {
		g := grey{kernel.Zeros(31, 31)}
		for i := range g.Data {
			g.Data[i] = 128 + amplitude*float32(1-i%2*2)
		}
		return g
	}
	const variance, c2 = 50 * 50 * (1 - 1.0/(49*49)) * 49 / 48, 58.5225
	if got, want := board(50).similarity(board(25)), (variance+c2)/(1.25*variance+c2); math.Abs(got-want) > 1e-4 {
		t.Errorf("got %g, want %g", got, want)
	}
}

func TestSpreadIsThatOfOnnxruntime(t *testing.T) {
	for _, row := range testkit.Table(t, "golden/vgg/spread.csv") {
		for layer, shape := range vgg.Shapes {
			if want := row.Float(t, "gini_"+shape.Name); row["set"] == "oasis" && Spread[layer] != want {
				t.Errorf("%s: %g, want %g", shape.Name, Spread[layer], want)
			}
		}
	}
}
