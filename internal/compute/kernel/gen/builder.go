package main

import (
	"fmt"
	"strconv"
	"strings"

	"beholder/internal/compute/kernel/machine"
)

// builder collects the text of one routine for one machine, and hands out its registers.
// Offsets and steps are in bytes. Instructions may spoil these registers:
//   - on x86, AX and the last vector;
//   - on arm64, R14, R15, V30 and V31;
//   - in wasm, R15 and V15.
type builder struct {
	machine.Machine
	routine            routine
	text               strings.Builder
	regs, vecs, labels int
}

// An instruction calls these with its spellings, and only the builder's own machine's is kept.
func (b *builder) x86(format string, args ...any) { b.emit(b.isX86(), format, args...) }
func (b *builder) avx2(format string, args ...any) {
	b.emit(b.Machine == machine.AVX2, format, args...)
}
func (b *builder) avx512(format string, args ...any) {
	b.emit(b.Machine == machine.AVX512, format, args...)
}
func (b *builder) neon(format string, args ...any) {
	b.emit(b.Machine == machine.NEON, format, args...)
}
func (b *builder) wasm(format string, args ...any) {
	b.emit(b.Machine == machine.V128, format, args...)
}

func (b *builder) isX86() bool { return b.Machine == machine.AVX2 || b.Machine == machine.AVX512 }

func (b *builder) emit(applies bool, format string, args ...any) {
	if applies {
		b.text.WriteString("\t" + fmt.Sprintf(format, args...) + "\n")
	}
}

// A reg is the name of a register that holds a pointer or a counter.
type reg string

var x86Regs = []reg{"BX", "CX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13", "R14", "R15"}

func (b *builder) reg() reg {
	if b.regs++; b.isX86() {
		return x86Regs[b.regs-1]
	}
	return reg(numbered("R", b.regs-1))
}

// A vec is a vector register. Its number also names its first 16 bytes, as X on x86 and as F on arm64.
type vec struct {
	letter string
	number int
}

func (v vec) String() string { return numbered(v.letter, v.number) }

func (b *builder) vec() vec {
	b.vecs++
	return vec{map[int]string{16: "V", 32: "Y", 64: "Z"}[b.VectorBytes], b.vecs - 1}
}

// scope frees the registers that body takes.
func (b *builder) scope(body func()) {
	regs, vecs := b.regs, b.vecs
	body()
	b.regs, b.vecs = regs, vecs
}

func many[T any](n int, next func() T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = next()
	}
	return all
}

func numbered(prefix string, n int) string { return prefix + strconv.Itoa(n) }
