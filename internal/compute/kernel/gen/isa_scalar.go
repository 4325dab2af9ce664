package main

import (
	"fmt"
	"math/bits"
)

// names are what the three assemblers call one operation.
type names struct{ x86, neon, wasm string }

// The operations on 64 bits.
var (
	plus  = names{"ADDQ", "ADD", "I64Add"}
	minus = names{"SUBQ", "SUB", "I64Sub"}
	and   = names{"ANDQ", "AND", "I64And"}
	or    = names{"ORQ", "ORR", "I64Or"}
	xor   = names{"XORQ", "EOR", "I64Xor"}
	left  = names{"SHLQ", "LSL", "I64Shl"}
	right = names{"SHRQ", "LSR", "I64ShrU"} // unsigned
)

// scalar sets dst to x op y. Either dst is x, or it is neither operand. A shift is by the low
// 6 bits of y, which must be the routine's second register: without BMI2, x86 shifts only by CX.
func (b *builder) scalar(o names, dst, x, y reg) {
	if dst != x {
		b.x86("MOVQ %s, %s", x, dst)
	}
	b.x86("%s %s, %s", o.x86, y, dst)
	b.neon("%s %s, %s, %s", o.neon, y, x, dst)
	b.wasm("Get %s; Get %s; %s; Set %s", x, y, o.wasm, dst)
}

func (b *builder) scalarImm(o names, dst, x reg, value int) {
	if dst != x {
		b.x86("MOVQ %s, %s", x, dst)
	}
	b.x86("%s $%d, %s", o.x86, value, dst)
	b.neon("%s $%d, %s, %s", o.neon, value, x, dst)
	b.wasm("Get %s; I64Const $%d; %s; Set %s", x, value, o.wasm, dst)
}

func (b *builder) add(dst, src reg) { b.scalar(plus, dst, dst, src) }

// advance moves pointers on by the same number of bytes.
func (b *builder) advance(bytes int, pointers ...reg) {
	for _, p := range pointers {
		b.scalarImm(plus, p, p, bytes)
	}
}

func (b *builder) set(dst reg, value int) {
	b.x86("MOVQ $%d, %s", value, dst)
	b.neon("MOVD $%d, %s", value, dst)
	b.wasm("I64Const $%d; Set %s", value, dst)
}

func (b *builder) move(dst, src reg) {
	b.x86("MOVQ %s, %s", src, dst)
	b.neon("MOVD %s, %s", src, dst)
	b.wasm("Get %s; Set %s", src, dst)
}

// copyOf returns a new register with the value of r.
func (b *builder) copyOf(r reg) reg {
	dup := b.reg()
	b.move(dup, r)
	return dup
}

func (b *builder) negate(r reg) {
	b.x86("NEGQ %s", r)
	b.neon("NEG %s, %[1]s", r)
	b.wasm("I64Const $0; Get %s; I64Sub; Set %[1]s", r)
}

// address puts a pointer on wasm's stack.
func address(r reg) string { return fmt.Sprintf("Get %s; I32WrapI64", r) }

// wasmArg puts an argument there. Inside a function, the return address lies between SP and the arguments.
func wasmArg(a arg) string { return fmt.Sprintf("Get SP; I64Load $%d", a.offset+8) }

func (b *builder) loadArg(dst reg, name string) {
	b.x86("MOVQ %s, %s", b.arg(name), dst)
	b.neon("MOVD %s, %s", b.arg(name), dst)
	b.wasm("%s; Set %s", wasmArg(b.arg(name)), dst)
}

// get loads an argument into a new register.
func (b *builder) get(name string) reg {
	r := b.reg()
	b.loadArg(r, name)
	return r
}

func (b *builder) addArg(dst reg, name string) {
	b.x86("ADDQ %s, %s", b.arg(name), dst)
	b.neon("MOVD %s, R14; ADD R14, %s", b.arg(name), dst)
	b.wasm("Get %s; %s; I64Add; Set %[1]s", dst, wasmArg(b.arg(name)))
}

// advanceArg moves on a pointer that lives in its argument's slot.
func (b *builder) advanceArg(name string, step func(reg)) {
	b.scope(func() {
		p := b.get(name)
		step(p)
		b.x86("MOVQ %s, %s", p, b.arg(name))
		b.neon("MOVD %s, %s", p, b.arg(name))
		b.wasm("MOVD %s, %s", p, b.arg(name))
	})
}

// unsigned gives the loads and stores of unsigned numbers, by their size in bytes.
var unsigned = map[int]struct{ load, store names }{
	1: {names{"MOVBLZX", "MOVBU", "I64Load8U"}, names{"MOVB", "MOVB", "I64Store8"}},
	2: {names{"MOVWLZX", "MOVHU", "I64Load16U"}, names{"MOVW", "MOVH", "I64Store16"}},
	4: {names{"MOVL", "MOVWU", "I64Load32U"}, names{"MOVL", "MOVW", "I64Store32"}},
	8: {names{"MOVQ", "MOVD", "I64Load"}, names{"MOVQ", "MOVD", "I64Store"}},
}

func (b *builder) loadScalar(size int, dst, from reg, offset int) {
	load := unsigned[size].load
	b.x86("%s %d(%s), %s", load.x86, offset, from, dst)
	b.neon("%s %d(%s), %s", load.neon, offset, from, dst)
	b.wasm("%s; %s $%d; Set %s", address(from), load.wasm, offset, dst)
}

func (b *builder) storeScalar(size int, to reg, offset int, src reg) {
	store := unsigned[size].store
	b.x86("%s %s, %d(%s)", store.x86, src, offset, to)
	b.neon("%s %s, %d(%s)", store.neon, src, offset, to)
	b.wasm("%s; Get %s; %s $%d", address(to), src, store.wasm, offset)
}

func (b *builder) loadElement(size int, dst, array, index reg) {
	load, shift := unsigned[size].load, bits.TrailingZeros(uint(size))
	b.x86("%s (%s)(%s*%d), %s", load.x86, array, index, size, dst)
	b.neon("%s (%s)(%s<<%d), %s", load.neon, array, index, shift, dst)
	b.wasm("%s; I32Const $%d; I32Shl; %s; I32Add; %s $0; Set %s", address(index), shift, address(array), load.wasm, dst)
}

// loadBigEndian loads 8 bytes, the first highest. Wasm needs a pattern of reversedBytes for that.
func (b *builder) loadBigEndian(dst, from reg, reversing vec) {
	b.x86("MOVQ (%s), %s; BSWAPQ %[2]s", from, dst)
	b.neon("MOVD (%s), %s; REV %[2]s, %[2]s", from, dst)
	b.wasm("%s; V128Load64Zero; %s; Get %s; I8x16Swizzle; I64x2ExtractLane $0, $0; Set %s",
		address(from), noOffset, reversing, dst)
}

func (b *builder) copy16Bytes(to, from reg) {
	b.x86("VMOVUPS (%s), X15; VMOVUPS X15, (%s)", from, to)
	b.neon("LDP (%s), (R14, R15); STP (R14, R15), (%s)", from, to)
	b.wasm("%s; %s; V128Load $0; V128Store $0, $0", address(to), address(from))
}

func (b *builder) prefetch(from reg, offset int) {
	b.x86("PREFETCHT1 %d(%s)", offset, from)
	b.neon("PRFM %d(%s), PLDL2KEEP", offset, from)
}
