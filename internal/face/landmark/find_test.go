package landmark_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	"gonum.org/v1/gonum/spatial/r2"

	"beholder/internal/face/landmark"
	"beholder/internal/face/pointfile"
	"beholder/internal/face/shipped"
	"beholder/internal/photo"
	"beholder/internal/testkit"
)

func find(picture *photo.Picture) (landmark.Shape, error) {
	return shipped.Landmarks().Find(picture)
}

func shared(t testing.TB, path string) *photo.Picture {
	return testkit.Must(photo.Decode(testkit.Read(t, path)))
}

func sample(t testing.TB, name string) *photo.Picture {
	return testkit.Must(photo.Decode(testkit.Must(os.ReadFile(filepath.Join(testkit.Root(t), "web/samples", name)))))
}

// painted is a synthetic portrait, which a bare clone has too.
func painted() *image.RGBA {
	space := shipped.London()
	return space.NewPainter().Paint(space.Members[0].Coordinates)
}

// scene draws copies of a picture on white, each by an affine map.
func scene(width, height int, picture image.Image, places ...f64.Aff3) *photo.Picture {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	for _, place := range places {
		xdraw.BiLinear.Transform(img, place, picture, picture.Bounds(), draw.Src, nil)
	}
	return photo.FromImage(img)
}

func at(x, y, scale float64) f64.Aff3 { return f64.Aff3{scale, 0, x, 0, scale, y} }

func TestErrorOnHeldOutSCUT(t *testing.T) {
	fold := map[string]string{}
	for _, row := range testkit.Table(t, "data/scut-fbp5500/ratings.csv") {
		fold[row["image"]] = row["fold"]
	}
	const sample = 100
	tried, found, sum := 0, 0, 0.0
	for _, row := range testkit.Table(t, "data/scut-fbp5500/landmarks.csv") {
		if fold[row["image"]] != "1" || tried == sample {
			continue
		}
		tried++
		want := make(landmark.Shape, landmark.Points)
		for i := range want {
			want[i] = landmark.Point{X: row.Float(t, fmt.Sprint("x", i+1)), Y: row.Float(t, fmt.Sprint("y", i+1))}
		}
		if got, err := find(shared(t, "data/scut-fbp5500/images/"+row["image"])); err == nil {
			found, sum = found+1, sum+got.Distance(want)/landmark.EyeDistance(want)
		}
	}
	if found < 97 || sum/float64(found) > 0.05 {
		t.Errorf("found %d of %d, with a mean error of %.3f", found, tried, sum/float64(found))
	}
}

// The two schemes share the pupils, the corners of the mouth and the chin.
func TestPointsAgreeWithLondonsOwn(t *testing.T) {
	for _, row := range testkit.Table(t, "data/london/ratings.csv")[:12] {
		path := "data/london/images/" + row["image"]
		tem := strings.TrimSuffix(path, ".jpg") + ".tem"
		theirs, ours := testkit.Must(pointfile.Read(tem, testkit.Read(t, tem))), testkit.Must(find(shared(t, path)))
		got := landmark.Shape{ours[58], ours[59], ours[79], ours[73], ours[11]}
		want := landmark.Shape{theirs[0], theirs[1], theirs[87], theirs[93], theirs[129]}
		if distance := got.Distance(want) / landmark.EyeDistance(ours); distance > 0.06 {
			t.Errorf("%s: the points are %.3f eye distances from the set's own", row["image"], distance)
		}
	}
}

func TestEachSceneGetsItsAnswer(t *testing.T) {
	face := painted()
	noise, random := image.NewGray(image.Rect(0, 0, 300, 300)), rand.New(rand.NewPCG(1, 2))
	for i := range noise.Pix {
		noise.Pix[i] = uint8(random.Uint32())
	}
	sin, cos := math.Sincos(0.5)
	for name, c := range map[string]struct {
		picture *photo.Picture
		want    error
	}{
		"portrait":    {photo.FromImage(face), nil},
		"in a corner": {scene(1200, 900, face, at(950, 20, 0.8)), nil},
		"leaning":     {scene(600, 600, face, f64.Aff3{cos, -sin, 250, sin, cos, 80}), nil},
		"bystander":   {scene(800, 704, face, at(0, 0, 2), at(650, 50, 0.45)), nil},
		"couple":      {scene(600, 360, face, at(0, 0, 1), at(330, 40, 0.7)), landmark.ErrSeveralFaces},
		"thumbnail":   {scene(58, 70, face, at(0, 0, 0.2)), landmark.ErrSmallFace},
		"no forehead": {scene(288, 230, face, at(0, -130, 1)), landmark.ErrCutOff},
		"upside down": {scene(288, 352, face, at(288, 352, -1)), landmark.ErrNoFace},
		"blank":       {scene(400, 300, face), landmark.ErrNoFace},
		"noise":       {scene(300, 300, noise, at(0, 0, 1)), landmark.ErrNoFace},
		"one pixel":   {scene(1, 1, face), landmark.ErrNoFace},
		"strip":       {scene(5000, 2, face), landmark.ErrNoFace},
	} {
		if _, err := find(c.picture); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestOrdinaryPhotos(t *testing.T) {
	for name, want := range map[string]error{
		"Neutral face 3": nil,
		"Happy face 2":   nil, // in glasses, as the next two are
		"Neutral face 2": nil,
		"Bored face 1":   nil,
		"Excited face 3": landmark.ErrSeveralFaces,
		"Excited face 5": landmark.ErrSeveralFaces,
		"Baby 2":         landmark.ErrTurned,
		"Neutral face 1": landmark.ErrUnclear, // a half profile
		"Sad face 3":     landmark.ErrCutOff,
		"Angry face 4":   landmark.ErrCutOff,
		"Cat 1":          landmark.ErrNoFace,
		"Dog 2":          landmark.ErrNoFace,
		"Flowers 1":      landmark.ErrNoFace,
	} {
		if _, err := find(shared(t, "data/oasis/images/"+name+".jpg")); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}

func TestPortraitIsFramedAsSCUTs(t *testing.T) {
	picture := scene(1500, 1000, painted(), at(200, 100, 2))
	portrait := landmark.Portrait(picture, testkit.Must(find(picture)))
	width, height := portrait.Size()
	box := testkit.Must(find(portrait)).Bounds()
	if share, chin := box.Size().X/350, box.Max.Y/350; width != 350 || height != 350 || math.Abs(share-0.55) > 0.04 ||
		math.Abs(chin-0.89) > 0.03 {
		t.Errorf("%dx%d, with the face %.2f of the width and the chin at %.2f", width, height, share, chin)
	}
}

func TestPointsDoNotDependOnTheFrame(t *testing.T) {
	face := painted()
	want := testkit.Must(find(photo.FromImage(face)))
	for name, c := range map[string]struct {
		width, height int
		place         f64.Aff3
	}{
		"3:4":      {900, 1200, at(150, 200, 2)},
		"9:16":     {1080, 1920, at(100, 300, 3)},
		"mirrored": {400, 400, f64.Aff3{-1, 0, 333, 0, 1, 20}},
	} {
		got := testkit.Must(find(scene(c.width, c.height, face, c.place)))
		centre := got.Centre()
		centre = landmark.Point{X: (centre.X - c.place[2]) / c.place[0], Y: (centre.Y - c.place[5]) / c.place[4]}
		shift := r2.Norm(r2.Sub(centre, want.Centre())) / want.Radius()
		size := got.Radius() / c.place[4] / want.Radius()
		if shift > 0.01 || math.Abs(size-1) > 0.01 {
			t.Errorf("%s: the face moves by %.3f of its radius and is %.3f times its size", name, shift, size)
		}
	}
}

func TestModelFile(t *testing.T) {
	file := shipped.Landmarks().Bytes()
	if !bytes.Equal(testkit.Must(landmark.ReadModel(file)).Bytes(), file) {
		t.Error("the model changes when it is saved and read")
	}
	changed := func(at int) []byte {
		other := bytes.Clone(file)
		other[at]++
		return other
	}
	for want, bad := range map[string][]byte{
		"not a landmark model": []byte("<html>404</html>"),
		"update Beholder":      changed(bytes.IndexByte(file, '\n') + 1),
		"cut short":            file[:len(file)-3],
		"damaged":              changed(len(file) / 2),
	} {
		if _, err := landmark.ReadModel(bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// The length is that of the first release's model. Every byte of a file must find its place.
func TestModelOfVersion1OpensWhole(t *testing.T) {
	body, random := make([]byte, 2068632), rand.New(rand.NewPCG(1, 2))
	for i := range body {
		body[i] = uint8(random.IntN(64)) // so that, read as any type, no number is absurd
	}
	file := bytes.NewBufferString("beholder landmarks\n\x01")
	packer := gzip.NewWriter(file)
	testkit.Must(packer.Write(body))
	testkit.Must(0, packer.Close())
	if !bytes.Equal(testkit.Must(landmark.ReadModel(file.Bytes())).Bytes(), file.Bytes()) {
		t.Error("the model changes when it is read and saved")
	}
}

func FuzzReadModel(f *testing.F) {
	f.Add(shipped.Landmarks().Bytes()[:2000])
	f.Fuzz(func(t *testing.T, file []byte) {
		if model, err := landmark.ReadModel(file); (model == nil) == (err == nil) {
			t.Errorf("model %v with error %v", model != nil, err)
		}
	})
}

func BenchmarkFind(b *testing.B) {
	picture := photo.FromImage(painted())
	for b.Loop() {
		testkit.Must(find(picture))
	}
}
