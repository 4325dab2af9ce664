package hevc

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"os"
	"testing"

	"beholder/internal/photo/heif"
	"beholder/internal/testkit"
)

const golden = "../testdata/golden/"

func readPicture(name string) *heif.Picture {
	return testkit.Must(heif.Read(testkit.Must(os.ReadFile(golden + name))))
}

func TestPlanesAreThoseOfTheFFmpegProgram(t *testing.T) {
	decoder := testkit.Must(newMachine())
	defer decoder.close()
	for _, row := range testkit.ReadCSV(t, golden+"cases.csv") {
		if row["planes_sha256"] == "" {
			continue
		}
		picture, samples := readPicture(row["file"]), sha256.New()
		for _, tile := range picture.Grid.Tiles {
			frame := testkit.Must(decoder.decode(tile, picture.Grid.TileSize))
			for plane := range int(frame.PlaneCount) {
				size := frame.samples(plane, image.Rect(0, 0, int(frame.Width), int(frame.Height))).Size()
				row := decoder.rows(frame, plane, size)
				for y := range size.Y {
					samples.Write(row(y))
				}
			}
		}
		if fmt.Sprintf("%x", samples.Sum(nil)) != row["planes_sha256"] {
			t.Errorf("%s has other planes", row["file"])
		}
	}
}

func TestAPictureWithAHoleIsRefused(t *testing.T) {
	data := testkit.Must(os.ReadFile(golden + "plain.heic"))
	_, item, _ := bytes.Cut(data, []byte("mdat"))
	clear(item[len(item)/2:])
	if _, err := testkit.Must(Read(data)).Decode(); err == nil {
		t.Error("half a picture was decoded")
	}
}
