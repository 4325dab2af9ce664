package main

import (
	"math"
	"strings"
)

// constant fills each 32-bit lane of dst with bits.
func (b *builder) constant(dst vec, bits uint32) {
	if bits == 0 {
		b.x86("VXORPS %s, %[1]s, %[1]s", dst)
		b.neon("VMOVI $0, %s.B16", dst)
	} else {
		b.x86("MOVL $%#x, AX; VMOVD AX, X%d; VPBROADCASTD X%[2]d, %s", bits, dst.number, dst)
		b.neon("MOVD $%#x, R14; VDUP R14, %s.S4", bits, dst)
	}
	b.wasm("I32Const $%d; I32x4Splat; Set %s", int32(bits), dst)
}

// bits, float and zero return a new register with a constant.
func (b *builder) bits(value uint32) vec {
	v := b.vec()
	b.constant(v, value)
	return v
}

func (b *builder) float(value float64) vec { return b.bits(math.Float32bits(float32(value))) }
func (b *builder) zero() vec               { return b.bits(0) }

func (b *builder) load(dst vec, from reg, offset int) {
	b.x86("VMOVUPS %d(%s), %s", offset, from, dst)
	b.neon("FMOVQ %d(%s), F%d", offset, from, dst.number)
	b.wasm("%s; V128Load $%d; Set %s", address(from), offset, dst)
}

func (b *builder) store(to reg, offset int, src vec) {
	b.x86("VMOVUPS %s, %d(%s)", src, offset, to)
	b.neon("FMOVQ F%d, %d(%s)", src.number, offset, to)
	b.wasm("%s; Get %s; V128Store $0, $%d", address(to), src, offset) // Go reads the offset from a second operand
}

// Go's wasm assembler writes the other vector loads without their two operands, alignment
// and offset. We spell their bytes with opcodes of the same value: Unreachable is 0, Nop is 1,
// and these are 0x80 + 4i, which with a closing 0 read as the offset 4i.
// A plain load followed by a splat would cost the matrix product a fifth more.
var offsetOpcodes = strings.Fields(`
	I64DivU I64Or I64ShrU F32Neg F32Nearest F32Mul F32Copysign F64Floor
	F64Add F64Min I32TruncF32S I64ExtendI32S I64TruncF64S F32ConvertI64S F64ConvertI32U I32ReinterpretF32`)

const noOffset = "Unreachable; Unreachable"

// A wasmOffset prints as those operands. It is below 64.
type wasmOffset int

func (o wasmOffset) String() string { return "Unreachable; " + offsetOpcodes[o/4] + "; Unreachable" }

// splat fills dst with one value of size bytes.
func (b *builder) splat(size int, dst vec, from reg, offset int) {
	b.x86("%s %d(%s), %s", floats[size].broadcast, offset, from, dst)
	b.neon("ADD $%d, %s, R14; VLD1R (R14), [%s.%s]", offset, from, dst, floats[size].add.lanes)
	b.wasm("%s; V128Load%dSplat; %s; Set %s // offset %d", address(from), 8*size, wasmOffset(offset), dst, offset)
}

// loadInt8 puts one int8 in each 32-bit lane, as a float.
func (b *builder) loadInt8(dst vec, from reg, offset int) {
	b.x86("VPMOVSXBD %d(%s), %s", offset, from, dst)
	b.neon("FMOVS %d(%s), F%d; VSXTL %s.B8, %[4]s.H8; VSXTL %[4]s.H4, %[4]s.S4", offset, from, dst.number, dst)
	b.wasm("%s; V128Load32Splat; %s; I16x8ExtendLowI8x16S; I32x4ExtendLowI16x8S; Set %s",
		address(from), wasmOffset(offset), dst)
	b.unary(toF32, dst, dst)
}

// loadUint8To16 puts one uint8 in each 16-bit lane.
func (b *builder) loadUint8To16(dst vec, from reg) {
	b.x86("VPMOVZXBW (%s), %s", from, dst)
	b.neon("FMOVD (%s), F%d; VUXTL %s.B8, %[3]s.H8", from, dst.number, dst)
	b.wasm("%s; V128Load8x8U; %s; Set %s", address(from), noOffset, dst)
}

// loadUint8To32 puts one uint8 in each 32-bit lane. Only x86 has no need of a pattern of bytesToLanes.
func (b *builder) loadUint8To32(dst vec, from reg, spreading vec) {
	b.x86("VPMOVZXBD (%s), %s", from, dst)
	b.neon("FMOVS (%s), F%d; VTBL %s.B16, [%s.B16], %[4]s.B16", from, dst.number, spreading, dst)
	b.wasm("%s; V128Load32Splat; %s; Get %s; I8x16Swizzle; Set %s", address(from), noOffset, spreading, dst)
}

// loadPieces fills each piece of dst from its own pointer.
func (b *builder) loadPieces(dst vec, from []reg, offset int) {
	b.x86("VMOVUPS %d(%s), X%d", offset, from[0], dst.number)
	b.neon("FMOVQ %d(%s), F%d", offset, from[0], dst.number)
	for i, p := range from[1:] {
		b.avx2("VINSERTF128 $%d, %d(%s), %s, %[4]s", i+1, offset, p, dst)
		b.avx512("VINSERTF32X4 $%d, %d(%s), %s, %[4]s", i+1, offset, p, dst)
		b.wasm("%s; %s; V128Load64Zero; %s; V128Load64Lane; %[3]s; Nop; Set %s",
			address(p), address(from[0]), wasmOffset(offset), dst)
	}
}

// storeParts writes each 16 bytes of src, step bytes apart.
func (b *builder) storeParts(to reg, offset, step int, src vec) {
	if b.VectorBytes == 16 {
		b.store(to, offset, src)
	}
	b.x86("VMOVUPS X%d, %d(%s)", src.number, offset, to)
	for part := 1; part < b.VectorBytes/16; part++ {
		b.avx2("VEXTRACTI128 $%d, %s, %d(%s)", part, src, offset+part*step, to)
		b.avx512("VEXTRACTI32X4 $%d, %s, %d(%s)", part, src, offset+part*step, to)
	}
}

// storeChosen writes the 32-bit lanes of src whose sign in chosen is set, and some
// rubbish, and moves to past those lanes. It spoils chosen. See kernel's chooseOrders.
func (b *builder) storeChosen(to, orders reg, src, chosen vec) {
	b.avx512("VPMOVD2M %s, K1; KMOVW K1, AX; VCOMPRESSPS %s, K1, %[1]s", chosen, src)
	b.avx2("VMOVMSKPS %s, AX; SHLL $5, AX; VMOVUPS (%s)(AX*1), %[1]s; VPERMD %[3]s, %[1]s, %[1]s", chosen, orders, src)
	b.x86("VMOVUPS %s, (%s); POPCNTL AX, AX; LEAQ (%[2]s)(AX*4), %[2]s", chosen, to)

	// One multiplication brings the four signs, 16 bits apart, side by side.
	b.neon("VUSHR $31, %s.S4, %[1]s.S4; VUZP1 %[1]s.H8, %[1]s.H8, %[1]s.H8", chosen)
	b.neon("VMOV %s.D[0], R14; MOVD $%#x, R15; MUL R15, R14; LSR $48, R14", chosen, uint64(1<<48|1<<33|1<<18|1<<3))
	b.neon("ADD R14<<5, %s, R14; FMOVQ (R14), F%d", orders, chosen.number)
	b.neon("VTBL %s.B16, [%s.B16], %[1]s.B16", chosen, src)
	b.neon("FMOVQ F%d, (%s); MOVBU 16(R14), R14; ADD R14, %[2]s", chosen.number, to)

	b.wasm("Get %s; I32x4Bitmask; I32Const $5; I32Shl; %s; I32Add; I64ExtendI32U; Set R15", chosen, address(orders))
	b.wasm("%s; Get %s; %s; V128Load $0; I8x16Swizzle; V128Store $0", address(to), src, address("R15"))
	b.wasm("Get %s; %s; I64Load8U $16; I64Add; Set %[1]s", to, address("R15"))
}
