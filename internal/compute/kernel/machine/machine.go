// Package machine describes the instruction sets that have generated kernels. The generator
// fills their registers by these sizes, and package kernel lays out its operands to match.
package machine

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// Machine is an instruction set and the tile sizes that its routines use.
type Machine struct {
	Name        string
	Plain       bool // runs the routines' twins in plain Go
	VectorBytes int
	PieceBytes  int // of a vector, within which it is cheap to shuffle
	Across      int // vectors across a tile of a matrix product, and across a panel
	TileRows    int // rows of that tile
	PairRows    int // the same for 16-bit products
	PairRegs    int // registers that hold one vector of their sums
	// Crossed machines cannot multiply pairs of int16 and add them in one instruction. See kernel.MulInt16Panels.
	Crossed bool
	// Quads machines multiply bytes. Some take those on the left as Unsigned.
	Quads, Unsigned bool
	SpareAdders     bool // adds floats in other units than those that multiply them
}

// These are the numbers of steps along a product's shared dimension in one loop.
const ProductUnroll, CrossedUnroll = 8, 6

var (
	// AVX2 includes FMA.
	AVX2 = Machine{
		Name: "AVX2", VectorBytes: 32, PieceBytes: 16, Across: 2, TileRows: 6, PairRows: 4, PairRegs: 1, Crossed: true,
	}
	// AVX512 is F, BW, DQ and VNNI.
	AVX512 = Machine{
		Name: "AVX512", VectorBytes: 64, PieceBytes: 16, Across: 4, TileRows: 6, PairRows: 6, PairRegs: 1,
		Quads: true, Unsigned: true,
	}
	// NEON cannot add neighbouring products as it multiplies, so 16-bit sums take two registers each.
	NEON = Machine{
		Name: "NEON", VectorBytes: 16, PieceBytes: 16, Across: 4, TileRows: 6, PairRows: 3, PairRegs: 2, Quads: true,
	}
	// V128 is WebAssembly's baseline. Its tile is the largest that browsers keep in x86's 16 registers.
	V128 = Machine{
		Name: "V128", VectorBytes: 16, PieceBytes: 8, Across: 2, TileRows: 4, PairRows: 3, PairRegs: 1, Crossed: true,
	}
	// PlainGo runs anywhere.
	PlainGo = Machine{Name: "plain Go", Plain: true, VectorBytes: 16, Across: 2}
)

// PanelBytes is the width of a panel of a packed matrix.
func (m *Machine) PanelBytes() int { return m.Across * m.VectorBytes }

// Supported lists this processor's machines, fastest first. GODEBUG=cpu.avx512f=off hides AVX-512.
func Supported() (machines []Machine) {
	switch runtime.GOARCH {
	case "amd64":
		if x := cpu.X86; x.HasAVX512F && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512VNNI {
			wide := AVX512
			wide.SpareAdders = x.HasAVX512BF16 && !x.HasAMXTile // as AMD's have, and hardly any of Intel's
			machines = append(machines, wide)
		}
		if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
			machines = append(machines, AVX2)
		}
	case "arm64":
		if cpu.ARM64.HasASIMDDP {
			machines = append(machines, NEON)
		}
		older := NEON // before ARMv8.2 there are no products of bytes
		older.Name, older.Quads = "older NEON", false
		machines = append(machines, older)
	case "wasm":
		machines = append(machines, V128)
	}
	return machines
}
