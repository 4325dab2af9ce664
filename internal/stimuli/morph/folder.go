package morph

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/text/unicode/norm"

	"beholder/internal/face/pointfile"
	"beholder/internal/face/portraits"
	"beholder/internal/measure/provenance"
	"beholder/internal/publish/advice"
	"beholder/internal/publish/output"
)

// The lists beside the pictures, which say how each was made.
const (
	BlendList     = "blends.csv"
	TransformList = output.TransformList
)

const (
	blendCommand, transformCommand = "faces blend", "faces transform"
	leastWidth, mostWidth          = 64, 4096
)

// Pictures says where pictures go and how they look.
type Pictures struct {
	portraits.Run
	Dir   string
	Width int
	// Background is a colour on which to show the face alone. With none, the photos' own surroundings stay.
	Background string
}

func (p Pictures) check() error {
	if p.Background != "" && parseColour(p.Background) == nil {
		const text = "%q is neither a colour's name, such as white or grey, nor its code, such as c0c0c0"
		remedy := advice.Remedy{Action: "choose another", Setting: "background"}
		return advice.With(fmt.Errorf(text, p.Background), remedy)
	}
	return inRange("width", p.Width, leastWidth, mostWidth)
}

// inRange reports a setting that is out of its range.
func inRange(setting advice.Setting, value, least, most int) error {
	if value >= least && value <= most {
		return nil
	}
	remedy := advice.Remedy{Action: "choose another", Setting: setting}
	return advice.With(fmt.Errorf("%s runs from %d to %d, not %d", setting, least, most, value), remedy)
}

// save makes the named pictures on all cores and adds each to a folder, with its
// points beside it. It returns their keys.
func (s *studio) save(folder *output.Folder, names []string, draw func(int) (drawing, error)) ([]string, error) {
	template, _ := os.ReadFile(portraits.FileBeside(s.Paths[0])) // Tem passes over any file but a .tem
	return portraits.All(s.Run, len(names), func(i int) (string, error) {
		d, err := draw(i)
		if err != nil {
			return "", err
		}
		if s.Background != "" {
			d.picture = onPlain(d, parseColour(s.Background))
		}
		file, points := output.PNG(d.picture), pointfile.Tem(d.shape, template)
		key := provenance.ImageKey(norm.NFC.String(names[i]), sha256.Sum256(file))
		return key, cmp.Or(folder.Write(portraits.Beside(names[i], ".tem"), points), folder.Write(names[i], file))
	})
}

// Originals separates the photos that were found in one place from the blends and transforms among them.
// Those count as portraits only if there is nothing else, and never in the folder that is about to be replaced.
func Originals(images []string, replaced string) (originals, passedOver []string) {
	originals, passedOver = output.Separate(images, func(command string) bool {
		return command == blendCommand || command == transformCommand
	})
	if originals != nil {
		return originals, passedOver
	}
	passedOver = nil
	for _, image := range images {
		if sameFolder(filepath.Dir(image), replaced) {
			passedOver = append(passedOver, image)
		} else {
			originals = append(originals, image)
		}
	}
	return originals, passedOver
}

func sameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
