package main

import (
	"fmt"
	"math/bits"
	"slices"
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

// An operand is a reg, an int, or the name of one of the routine's arguments.
type operand any

// spell gives an operand as x86 and arm64 write it, and the instructions that put it on wasm's stack.
func (b *builder) spell(o operand) (native, wasm string) {
	switch o := o.(type) {
	case int:
		return numbered("$", o), numbered("I64Const $", o)
	case string:
		i := slices.Index(slices.Concat(b.routine.pointers, b.routine.ints), o)
		if i < 0 {
			panic(b.routine.name + " has no argument " + o)
		}
		// In wasm, the return address lies between SP and the arguments.
		return fmt.Sprintf("%s+%d(FP)", o, 8*i), numbered("Get SP; I64Load $", 8*i+8)
	}
	return string(o.(reg)), "Get " + string(o.(reg))
}

func (b *builder) move(dst reg, src operand) {
	native, wasm := b.spell(src)
	b.x86("MOVQ %s, %s", native, dst)
	b.neon("MOVD %s, %s", native, dst)
	b.wasm("%s; Set %s", wasm, dst)
}

// get returns a new register with the value of src.
func (b *builder) get(src operand) reg {
	r := b.reg()
	b.move(r, src)
	return r
}

// scalar sets dst to x op y. Either dst is x, or it is neither operand. A shift by a register takes
// its low 6 bits, and that must be the routine's second register: without BMI2, x86 shifts only by CX.
func (b *builder) scalar(o names, dst, x reg, y operand) {
	native, wasm := b.spell(y)
	if dst != x {
		b.x86("MOVQ %s, %s", x, dst)
	}
	b.x86("%s %s, %s", o.x86, native, dst)
	if _, inMemory := y.(string); inMemory {
		b.neon("MOVD %s, R14", native)
		native = "R14"
	}
	b.neon("%s %s, %s, %s", o.neon, native, x, dst)
	b.wasm("Get %s; %s; %s; Set %s", x, wasm, o.wasm, dst)
}

// advance moves pointers on by the same number of bytes.
func (b *builder) advance(bytes operand, pointers ...reg) {
	for _, p := range pointers {
		b.scalar(plus, p, p, bytes)
	}
}

func (b *builder) add(dst reg, src operand) { b.scalar(plus, dst, dst, src) }

// advanceArg moves on a pointer that lives in its argument's slot.
func (b *builder) advanceArg(bytes operand, name string) {
	b.scope(func() {
		p := b.get(name)
		b.add(p, bytes)
		slot, _ := b.spell(name)
		b.x86("MOVQ %s, %s", p, slot)
		b.neon("MOVD %s, %s", p, slot)
		b.wasm("MOVD %s, %s", p, slot)
	})
}

func (b *builder) negate(r reg) {
	b.x86("NEGQ %s", r)
	b.neon("NEG %s, %[1]s", r)
	b.wasm("I64Const $0; Get %s; I64Sub; Set %[1]s", r)
}

// address puts a pointer on wasm's stack.
func address(r reg) string { return fmt.Sprintf("Get %s; I32WrapI64", r) }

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
