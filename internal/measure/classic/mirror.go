package classic

// mirrorSymmetry counts dark pixels whose twin is dark too, across both
// midlines and, in a square, both diagonals. Those near the axis weigh double.
func mirrorSymmetry(p *picture) ([]float64, error) {
	dark := marksUpTo(p.grey, p.levels.otsu())
	byRow, byColumn := make([]int, p.h/2), make([]int, p.w/2)
	for y := range p.h {
		row := dark.row(y)
		for x := range byColumn {
			byColumn[x] += int(row[x] & row[p.w-1-x])
		}
		if y < len(byRow) {
			byRow[y] = common(row, dark.row(p.h-1-y))
		}
	}
	score, axes := midlineScore(byRow, p.w)+midlineScore(byColumn, p.h), 2.0
	if p.w == p.h {
		score, axes = score+diagonalScore(dark, false)+diagonalScore(dark, true), 4
	}
	return []float64{100 * score / axes}, nil
}

// marksUpTo has 1 for the pixels at or below a level, and 0 for the others.
func marksUpTo(p plane, level uint8) plane {
	marks := newPlane(p.w, p.h)
	for i, value := range p.pix {
		marks.pix[i] = uint8(uint32(int32(value)-int32(level)-1) >> 31)
	}
	return marks
}

func common(a, b []uint8) (count int) {
	for i, mark := range a {
		count += int(mark & b[i])
	}
	return count
}

// midlineScore weighs the twins of each line, from the border in to the axis.
func midlineScore(twins []int, length int) float64 {
	score := 0.0
	for line, count := range twins {
		score += float64(count) * (1 + float64(line)/float64(len(twins)-1))
	}
	return score * 2 / float64(3*length*len(twins))
}

func diagonalScore(dark plane, rising bool) float64 {
	side := dark.w
	// (x, y) lies at corner + x*across + y*down, in a picture turned a quarter if the diagonal rises.
	corner, across, down := 0, 1, side
	if rising {
		corner, across, down = side-1, side, -1
	}
	score := 0.0
	for y := 1; y < side; y++ {
		twins, nearness := 0, 0
		for x := range y {
			both := int(dark.pix[corner+x*across+y*down] & dark.pix[corner+y*across+x*down])
			twins, nearness = twins+both, nearness+both*(x+1)
		}
		score += float64(twins) + float64(nearness)/float64(y)
	}
	return score * 4 / (3 * float64(side) * float64(side-1))
}
