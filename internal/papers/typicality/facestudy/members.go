package facestudy

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"beholder/internal/face/facespace"
	"beholder/internal/sheet"
)

const imageColumn = "image"

// members lets a space's faces stand where sheets expect image files.
type members struct {
	*facespace.Space
	paths  []string // all different, though two faces may have had one file name
	titles []string // of their labels
}

func membersOf(space *facespace.Space) members {
	m, namesakes := members{Space: space}, map[string]int{}
	titles := map[string]string{}
	for _, member := range space.Members {
		namesakes[member.Name]++
		maps.Copy(titles, member.Labels)
	}
	for i, member := range space.Members {
		if m.paths = append(m.paths, member.Name); namesakes[member.Name] > 1 {
			m.paths[i] = fmt.Sprintf("face %d/%s", i+1, member.Name)
		}
	}
	m.titles = slices.DeleteFunc(slices.Sorted(maps.Keys(titles)), m.namesImages)
	return m
}

// namesImages finds the column by which the labels were matched to the faces.
func (m members) namesImages(title string) bool {
	return strings.EqualFold(title, imageColumn) || !slices.ContainsFunc(m.Members, func(member facespace.Member) bool {
		name := strings.TrimSuffix(path.Base(member.Name), path.Ext(member.Name))
		return member.Labels != nil && !strings.Contains(strings.ToLower(member.Labels[title]), strings.ToLower(name))
	})
}

// column returns the title of the first of the named labels that the space has, in any letter case.
func (m members) column(names ...string) (string, error) {
	for _, name := range names {
		if i := slices.IndexFunc(m.titles, func(title string) bool { return strings.EqualFold(title, name) }); i >= 0 {
			return m.titles[i], nil
		}
	}
	return "", fmt.Errorf("%s: the space has no column %q; it has %q", m.Name, names[0], m.titles)
}

// labels returns the sheet that the space was built with, so that it is read by the rules of any other.
func (m members) labels() sheet.Files {
	rows := [][]string{append([]string{imageColumn}, m.titles...)}
	for i, member := range m.Members {
		row := []string{m.paths[i]}
		for _, title := range m.titles {
			row = append(row, member.Labels[title])
		}
		rows = append(rows, row)
	}
	var text bytes.Buffer
	_ = csv.NewWriter(&text).WriteAll(rows) // a buffer cannot fail
	return sheet.One("the labels of "+path.Base(m.Name), text.Bytes())
}

func (m members) faces() (faces []Face) {
	for i, typicality := range m.Typicality() {
		member := m.Members[i]
		faces = append(faces, Face{member.Name, member.Key, typicality, math.NaN(), m.paths[i], member.Coordinates})
	}
	return faces
}
