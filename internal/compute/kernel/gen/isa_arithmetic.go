package main

import "fmt"

// An op is an operation on vectors. NEON's name is followed by the arrangement of its lanes.
type op struct{ x86, neon, lanes, wasm string }

var (
	addF32  = op{"VADDPS", "VFADD", "S4", "F32x4Add"}
	subF32  = op{"VSUBPS", "VFSUB", "S4", "F32x4Sub"}
	mulF32  = op{"VMULPS", "VFMUL", "S4", "F32x4Mul"}
	divF32  = op{"VDIVPS", "VFDIV", "S4", "F32x4Div"}
	minF32  = op{"VMINPS", "VFMIN", "S4", "F32x4Pmin"}
	maxF32  = op{"VMAXPS", "VFMAX", "S4", "F32x4Pmax"}
	addF64  = op{"VADDPD", "VFADD", "D2", "F64x2Add"}
	addI32  = op{"VPADDD", "VADD", "S4", "I32x4Add"}
	subI32  = op{"VPSUBD", "VSUB", "S4", "I32x4Sub"}
	mulI32  = op{"VPMULLD", "VMUL", "S4", "I32x4Mul"}
	maxI32  = op{"VPMAXSD", "VSMAX", "S4", "I32x4MaxS"} // orders floats too, if they are not negative
	addI16  = op{"VPADDW", "VADD", "H8", "I16x8Add"}
	mulI16  = op{"VPMULLW", "VMUL", "H8", "I16x8Mul"}
	minU16  = op{"VPMINUW", "VUMIN", "H8", "I16x8MinU"}
	maxU16  = op{"VPMAXUW", "VUMAX", "H8", "I16x8MaxU"}
	andBits = op{"VANDPS", "VAND", "B16", "V128And"}
	orBits  = op{"VORPS", "VORR", "B16", "V128Or"}

	sqrtF32 = op{"VSQRTPS", "VFSQRT", "S4", "F32x4Sqrt"}
	toF32   = op{"VCVTDQ2PS", "VSCVTF", "S4", "F32x4ConvertI32x4S"}

	shiftLeft          = op{"VPSLLD", "VSHL", "S4", "I32x4Shl"}
	shiftRight         = op{"VPSRLD", "VUSHR", "S4", "I32x4ShrU"}
	shiftRightSigned   = op{"VPSRAD", "VSSHR", "S4", "I32x4ShrS"}
	shiftLeft16        = op{"VPSLLW", "VSHL", "H8", "I16x8Shl"}
	shiftRightSigned16 = op{"VPSRAW", "VSSHR", "H8", "I16x8ShrS"}
)

// floats gives the operations on floats of 4 and of 8 bytes.
var floats = map[int]struct {
	add, mulAdd op
	broadcast   string // on x86
}{
	4: {addF32, op{"VFMADD231PS", "VFMLA", "S4", "F32x4Mul; F32x4Add"}, "VBROADCASTSS"},
	8: {addF64, op{"VFMADD231PD", "VFMLA", "D2", "F64x2Mul; F64x2Add"}, "VBROADCASTSD"},
}

func (b *builder) binary(o op, dst, x, y vec) {
	b.x86("%s %s, %s, %s", o.x86, y, x, dst)
	b.neon("%s", neonBinary(o, dst, x, y))
	b.wasm("Get %s; Get %s; %s; Set %s", x, y, o.wasm, dst)
}

func neonBinary(o op, dst, x, y vec) string {
	return fmt.Sprintf("%s %s.%[5]s, %[3]s.%[5]s, %[4]s.%[5]s", o.neon, y, x, dst, o.lanes)
}

func (b *builder) unary(o op, dst, x vec) {
	b.x86("%s %s, %s", o.x86, x, dst)
	b.neon("%s %s.%s, %s.%[3]s", o.neon, x, o.lanes, dst)
	b.wasm("Get %s; %s; Set %s", x, o.wasm, dst)
}

func (b *builder) shift(o op, dst, x vec, bits int) {
	b.x86("%s $%d, %s, %s", o.x86, bits, x, dst)
	b.neon("%s $%d, %s.%s, %s.%[4]s", o.neon, bits, x, o.lanes, dst)
	b.wasm("Get %s; I32Const $%d; %s; Set %s", x, bits, o.wasm, dst)
}

// mulAdd adds x*y to sum, in floats of size bytes.
func (b *builder) mulAdd(size int, sum, x, y vec) {
	b.wasm("Get %s", sum) // which the other machines' instruction reads by itself
	b.binary(floats[size].mulAdd, sum, x, y)
}

// dotPairs sets each 32-bit lane to the sum of the products of its two int16.
func (b *builder) dotPairs(dst, x, y vec) {
	b.x86("VPMADDWD %s, %s, %s", y, x, dst)
	b.neon("VSMULL %s.H4, %s.H4, V30.S4; VSMULL2 %[1]s.H8, %[2]s.H8, V31.S4; VADDP V31.S4, V30.S4, %s.S4", y, x, dst)
	b.wasm("Get %s; Get %s; I32x4DotI16x8S; Set %s", x, y, dst)
}

// mulAddPairs adds that to a sum of PairRegs registers, on machines that are not Crossed.
func (b *builder) mulAddPairs(sum []vec, x, y vec) {
	b.avx512("VPDPWSSD %s, %s, %s", y, x, sum[0])
	b.neon("VSMLAL %s.H4, %s.H4, %s.S4; VSMLAL2 %[1]s.H8, %[2]s.H8, %[4]s.S4", y, x, sum[0], sum[len(sum)-1])
}

// foldPairs brings such a sum into its first register.
func (b *builder) foldPairs(sum []vec) {
	b.neon("VADDP %s.S4, %s.S4, %[2]s.S4", sum[len(sum)-1], sum[0])
}

// mulAddQuads adds, to each 32-bit lane, the products of its four bytes. Go's assembler does not know SDOT.
func (b *builder) mulAddQuads(sum, x, y vec) {
	b.avx512("VPDPBUSD %s, %s, %s", y, x, sum)
	b.neon("WORD $%#x // SDOT %s.B16, %s.B16, %s.S4", 0x4e809400|y.number<<16|x.number<<5|sum.number, y, x, sum)
}

// reduce fills v with its 32-bit lanes combined by o.
func (b *builder) reduce(o op, v vec) {
	b.avx2("VPERM2F128 $1, %s, %[1]s, Y15; %s Y15, %[1]s, %[1]s", v, o.x86)
	for _, swap := range []string{"$0x4e", "$0xb1"} {
		b.avx512("VSHUFF32X4 %s, %s, %[2]s, Z31; %s Z31, %[2]s, %[2]s", swap, v, o.x86)
	}
	spare := vec{v.letter, map[string]int{"Y": 15, "Z": 31, "V": 31}[v.letter]}
	for _, swap := range []names{
		{"$0x4e", "$8", "$0x0f0e0d0c0b0a0908, $0x0706050403020100"}, // the halves of 16 bytes
		{"$0xb1", "$4", "$0x0302010007060504, $0x0b0a09080f0e0d0c"}, // neighbours
	} {
		b.x86("VPERMILPS %s, %s, %s; %s %[3]s, %[2]s, %[2]s", swap.x86, v, spare, o.x86)
		b.neon("VEXT %s, %s.B16, %[2]s.B16, %s.B16; %s", swap.neon, v, spare, neonBinary(o, v, v, spare))
		b.wasm("Get %s; Get %[1]s; V128Const %s; I8x16Swizzle; %s; Set %[1]s", v, swap.wasm, o.wasm)
	}
}
