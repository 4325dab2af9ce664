package kernel

// Packed is a large matrix laid out once for many products, each of which then
// streams through it in order.
type Packed struct {
	rows, cols int
	data       []float32 // blocks of packedDepth rows, each in panels
}

const packedDepth = blockDepthBytes / 4

// Pack returns a copy of b.
func Pack(b Matrix) *Packed { return pack(b.Rows, b.Cols, plainPanels(b)) }

// PackT returns a copy of bᵀ.
func PackT(b Matrix) *Packed { return pack(b.Cols, b.Rows, transposedPanels(b)) }

func pack(rows, cols int, fill func(panel Matrix, k, j int)) *Packed {
	p, width := &Packed{rows: rows, cols: cols}, PanelWidth()
	p.data = NewFloats(rows * p.padded())
	for k := 0; k < rows; k += packedDepth {
		depth := min(packedDepth, rows-k)
		for j := 0; j < cols; j += width {
			fill(Matrix{depth, min(width, cols-j), width, p.data[k*p.padded()+j*depth:]}, k, j)
		}
	}
	return p
}

func (p *Packed) padded() int { return (p.cols + PanelWidth() - 1) / PanelWidth() * PanelWidth() }

// Times returns a times the packed matrix.
func (p *Packed) Times(a Matrix) Matrix {
	c := Zeros(a.Rows, p.padded())
	p.Mul(c, a)
	c.Cols = p.cols
	return c
}

// Mul sets c, whose rows are padded to whole panels, to a times the packed matrix.
func (p *Packed) Mul(c, a Matrix) {
	mustFit(c, a, p.rows, p.padded())
	multiply := MulPanels
	for k := 0; k < p.rows; k += packedDepth {
		multiply(c, a.Block(0, k, a.Rows, min(packedDepth, p.rows-k)), p.data[k*p.padded():])
		multiply = MulAddPanels
	}
}
