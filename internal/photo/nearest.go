package photo

// nearest is Pillow's NEAREST.
func nearest(read rowReader, _ blender, across, down axis, _ bool) rowReader {
	columns, rows := nearestSamples(across), nearestSamples(down)
	line := make([]uint8, 4*across.from)
	return func(dst []uint8, y int) {
		read(line, rows[y])
		for x, column := range columns {
			copyPixel(dst[4*x:], line[4*column:])
		}
	}
}

// nearestSamples keeps a running sum as Pillow does: its rounding errors
// decide the samples that fall on a border between pixels.
func nearestSamples(a axis) []int {
	samples := make([]int, a.to)
	step := float64(a.from) / float64(a.to)
	position := float64(step * 0.5)
	for i := range samples {
		samples[a.stored(i, a.to)] = a.stored(min(int(position), a.from-1), a.from)
		position += step
	}
	return samples
}
