package portraits

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"beholder/internal/face/typicality"
	"beholder/internal/sheet"
)

// Labels is what a sheet, if there is one, says about some images.
type Labels struct {
	Sheet *sheet.Sheet
	// Tasks are columns of categories to tell apart. With none, each column of words that holds a few is one.
	Tasks []string
}

// mostCategories keeps a column of names or remarks from being taken for a task.
const mostCategories = 8

// of returns each face's cells in every titled column, and the tasks that the faces can teach.
// It fails if they cannot teach one that was asked for, or if the sheet labels none of them.
func (l Labels) of(paths []string) (byFace []map[string]string, tasks []string, err error) {
	byFace = make([]map[string]string, len(paths))
	if l.Sheet == nil {
		return byFace, nil, nil
	}
	listed := map[string]int{}
	for row, path := range l.Sheet.Images {
		listed[path] = row
	}
	rowOf := map[int]int{}
	for face, path := range paths {
		if row, isListed := listed[path]; isListed {
			rowOf[face], byFace[face] = row, map[string]string{}
		}
	}
	if len(rowOf) == 0 {
		const text = "%s: none of its rows names one of the faces, such as %s"
		return nil, nil, fmt.Errorf(text, l.Sheet.File, filepath.Base(paths[0]))
	}
	titles := l.Sheet.Columns()
	for _, task := range l.Tasks {
		if !holds(titles, task) { // a column may also be named by its question
			titles = append(titles, task)
		}
	}
	for _, title := range titles {
		asked := holds(l.Tasks, title)
		cells, err := l.Sheet.Labels(title)
		if err != nil && asked {
			return nil, nil, err
		} else if err != nil {
			continue // it has several values a face, as single ratings do
		}
		labels := make([]string, len(paths))
		for face, row := range rowOf {
			labels[face], byFace[face][title] = cells[row], cells[row]
		}
		_, notNumbers := l.Sheet.Numbers(title)
		switch categories := len(typicality.Groups(labels)); {
		case asked && categories < 2:
			const text = "%s: the task %q needs two categories of at least %d faces each"
			return nil, nil, fmt.Errorf(text, l.Sheet.File, title, typicality.MinCategory)
		case asked, len(l.Tasks) == 0 && notNumbers != nil && categories >= 2 && categories <= mostCategories:
			tasks = append(tasks, title)
		}
	}
	return byFace, tasks, nil
}

func holds(titles []string, title string) bool {
	return slices.ContainsFunc(titles, func(other string) bool { return strings.EqualFold(other, title) })
}
