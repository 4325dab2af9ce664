package kernel

// vectorPart is how many of n elements the unrolled routines take, and in how
// many rounds. Plain Go does the rest.
func vectorPart[T Float](n int) (elements, rounds int) {
	if active.Plain {
		return 0, 0
	}
	perRound := 4 * active.VectorBytes / sizeOf[T]()
	return n / perRound * perRound, n / perRound
}

// Axpy adds factor * src to dst.
func Axpy[T Float](dst, src []T, factor T) {
	done, rounds := vectorPart[T](len(dst))
	if rounds > 0 {
		routine := axpy32Asm
		if sizeOf[T]() == 8 {
			routine = axpy64Asm
		}
		routine(span(dst, done), span(src, done), onStack(&factor), rounds)
	}
	axpyGo(dst[done:], src[done:], factor)
}

// AxpyBytes adds factor * src to dst.
func AxpyBytes(dst []float32, src []int8, factor float32) {
	done, rounds := vectorPart[float32](len(dst))
	if rounds > 0 {
		axpyBytesAsm(span(dst, done), span(src, done), onStack(&factor), rounds)
	}
	axpyGo(dst[done:], src[done:], factor)
}

func axpyGo[T Float, S Float | int8](dst []T, src []S, factor T) {
	for i, x := range src[:len(dst)] {
		dst[i] += factor * T(x)
	}
}

// Dot returns the sum of x[i] * y[i].
func Dot[T Float](x, y []T) T {
	var sum T
	done, rounds := vectorPart[T](len(x))
	if rounds > 0 {
		routine := dot32Asm
		if sizeOf[T]() == 8 {
			routine = dot64Asm
		}
		var lanes [16]T
		routine(onStack(&lanes), span(x, done), span(y, done), rounds)
		for _, lane := range lanes[:active.VectorBytes/sizeOf[T]()] {
			sum += lane
		}
	}
	for i := done; i < len(x); i++ {
		sum += x[i] * y[i]
	}
	return sum
}

// Centre takes means from values, and adds the squares of what is left to squares.
func Centre(values, squares, means []float32) {
	done, rounds := vectorPart[float32](len(values))
	if rounds > 0 {
		centreAsm(span(values, done), span(squares, done), span(means, done), rounds)
	}
	for i := done; i < len(values); i++ {
		values[i] -= means[i]
		squares[i] += values[i] * values[i]
	}
}

// ScaleEach multiplies each value by its own factor.
func ScaleEach(values, factors []float32) {
	done, rounds := vectorPart[float32](len(values))
	if rounds > 0 {
		scaleEachAsm(span(values, done), span(factors, done), rounds)
	}
	for i := done; i < len(values); i++ {
		values[i] *= factors[i]
	}
}

// Raise lifts each of the maxima, a multiple of 16 of them, to its value. No number is negative.
func Raise(maxima, values []float32) {
	if !active.Plain {
		raiseAsm(span(maxima, 0), span(values, len(maxima)), vectors(len(maxima)))
		return
	}
	for i, value := range values[:len(maxima)] {
		maxima[i] = max(maxima[i], value)
	}
}

// Rectify adds bias, a multiple of 16 long, to each row of values and clips at 0.
func Rectify(values, bias []float32) {
	rows := whole(len(values), len(bias))
	if !active.Plain {
		rectifyAsm(span(values, 0), span(bias, 0), vectors(len(bias)), rows)
		return
	}
	for i, x := range values {
		values[i] = max(0, x+bias[i%len(bias)])
	}
}

// MaxPool fills dst, one row of pixels, with the maxima of the 2x2 squares in
// the two rows of src. No value is negative; channels is a multiple of 16.
func MaxPool(dst, src []float32, channels int) {
	row := 2 * len(dst)
	if !active.Plain {
		maxPoolAsm(span(dst, 0), span(src, 2*row), 4*row, 4*channels, vectors(channels), whole(len(dst), channels))
		return
	}
	for i := range dst {
		at := square(i, row, channels)
		dst[i] = max(src[at[0]], src[at[1]], src[at[2]], src[at[3]])
	}
}
