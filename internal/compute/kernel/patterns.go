package kernel

// Taps is the number of weights in a 3x3 filter.
const Taps = 9

// SumPatterns sets dst to patterns times levels. Both have Taps rows, without gaps.
func SumPatterns(dst []float32, patterns *[Taps * Taps]float32, levels []int8) {
	n := whole(len(dst), Taps)
	if !active.Plain && n%16 == 0 {
		sumPatternsAsm(span(dst, 0), span(levels, len(dst)), onStack(patterns), 4*n, n, vectors(n))
		return
	}
	clear(dst)
	for i, weight := range patterns {
		axpyGo(dst[i/Taps*n:][:n], levels[i%Taps*n:], weight)
	}
}
