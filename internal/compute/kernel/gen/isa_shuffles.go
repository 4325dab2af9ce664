package main

import "encoding/binary"

// Shuffles move data only within each part of 16 bytes.

// A bytePattern says where each byte of a part comes from.
type bytePattern [16]uint8

const zeroByte = 0x80

var (
	fourByFour    = bytePattern{0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15} // transposes
	reversedBytes = bytePattern{7, 6, 5, 4, 3, 2, 1, 0}
	bytesToLanes  = bytePattern{
		0, zeroByte, zeroByte, zeroByte, 1, zeroByte, zeroByte, zeroByte,
		2, zeroByte, zeroByte, zeroByte, 3, zeroByte, zeroByte, zeroByte,
	}
)

func (b *builder) setPattern(dst vec, p bytePattern) {
	low, high := int64(binary.LittleEndian.Uint64(p[:])), int64(binary.LittleEndian.Uint64(p[8:]))
	b.x86("MOVQ $%d, AX; VMOVQ AX, X%d; MOVQ $%d, AX; VPINSRQ $1, AX, X%[2]d, X%[2]d", low, dst.number, high)
	b.avx2("VINSERTI128 $1, X%d, %s, %[2]s", dst.number, dst)
	b.avx512("VSHUFI32X4 $0, %s, %[1]s, %[1]s", dst)
	b.neon("MOVD $%d, R14; VMOV R14, %s.D[0]; MOVD $%d, R14; VMOV R14, %[2]s.D[1]", low, dst, high)
	b.wasm("V128Const $%d, $%d; Set %s", low, high, dst)
}

// pattern returns a new register that holds p.
func (b *builder) pattern(p bytePattern) vec {
	v := b.vec()
	b.setPattern(v, p)
	return v
}

// pickBytes rearranges v by a pattern.
func (b *builder) pickBytes(v, pattern vec) {
	b.x86("VPSHUFB %s, %s, %[2]s", pattern, v)
	b.neon("VTBL %s.B16, [%s.B16], %[2]s.B16", pattern, v)
	b.wasm("Get %s; Get %s; I8x16Swizzle; Set %[1]s", v, pattern)
}

// These narrow signed lanes to half their width, saturated.
var (
	toInt16 = op{"VPACKSSDW", "VSQXTN", "S4", "I16x8NarrowI32x4S"}
	toInt8  = op{"VPACKSSWB", "VSQXTN", "H8", "I8x16NarrowI16x8S"}
	toUint8 = op{"VPACKUSWB", "VSQXTUN", "H8", "I8x16NarrowI16x8U"}
)

// narrow sets dst to the lanes of x and then those of y.
func (b *builder) narrow(o op, dst, x, y vec) {
	to := map[string]struct{ half, whole string }{"S4": {"H4", "H8"}, "H8": {"B8", "B16"}}[o.lanes]
	b.x86("%s %s, %s, %s", o.x86, y, x, dst)
	b.neon("%s %s.%s, V31.%s; %[1]s2 %[5]s.%[3]s, V31.%[6]s", o.neon, x, o.lanes, to.half, y, to.whole)
	b.neon("VMOV V31.B16, %s.B16", dst)
	b.wasm("Get %s; Get %s; %s; Set %s", x, y, o.wasm, dst)
}

// narrowFour takes four vectors of int32 to bytes, in the first of them.
func (b *builder) narrowFour(toBytes op, four []vec) {
	b.narrow(toInt16, four[0], four[0], four[1])
	b.narrow(toInt16, four[2], four[2], four[3])
	b.narrow(toBytes, four[0], four[0], four[2])
}

// wordSorter gives a function that puts in order the bytes that narrowFour leaves part by part.
func (b *builder) wordSorter() func(vec) {
	var order bytePattern
	for word, parts := 0, b.VectorBytes/16; word < 4*parts; word++ {
		order[word] = uint8(word%parts*4 + word/parts)
	}
	words := b.pattern(order)
	b.x86("VPMOVZXBD X%d, %s", words.number, words)
	return func(v vec) { b.x86("VPERMD %s, %s, %[1]s", v, words) }
}

// zips interleave the lower and the upper halves of two parts, in lanes of 4 or of 8 bytes.
var zips = map[int][2]op{
	4: {{"VPUNPCKLDQ", "VZIP1", "S4", "I64x2ExtendLowI32x4U"}, {"VPUNPCKHDQ", "VZIP2", "S4", "I64x2ExtendHighI32x4U"}},
	8: {{"VPUNPCKLQDQ", "VZIP1", "D2", ""}, {"VPUNPCKHQDQ", "VZIP2", "D2", ""}},
}

// Go's wasm assembler cannot write a shuffle of two vectors, so here and below shifts do its work.
func (b *builder) zip(o op, dst, x, y vec) {
	b.x86("%s %s, %s, %s", o.x86, y, x, dst)
	b.neon("%s", neonBinary(o, dst, x, y))
	b.wasm("Get %s; %s; Get %s; %[2]s; I32Const $32; I64x2Shl; V128Or; Set %[4]s", x, o.wasm, y, dst)
}

// transposePieces transposes, piece by piece, the square of elements of size
// bytes whose rows are given, and returns the new rows, one of which may be spare.
func (b *builder) transposePieces(size int, rows []vec, spare vec) []vec {
	if b.PieceBytes == 8 && len(rows) == 2 { // swap the corners
		b.wasm("Get %s; I32Const $32; I64x2ShrU; Get %s; V128Xor", rows[0], rows[1])
		b.wasm("I64Const $0xffffffff; I64x2Splat; V128And; Set %s", spare)
		b.wasm("Get %s; Get %s; I32Const $32; I64x2Shl; V128Xor; Set %[1]s", rows[0], spare)
		b.wasm("Get %s; Get %s; V128Xor; Set %[1]s", rows[1], spare)
		return rows
	}
	for n, half := len(rows), len(rows)/2; n > 1; n /= 2 {
		var next []vec
		for i, x := range rows[:half] {
			y := rows[half+i]
			b.zip(zips[size][0], spare, x, y)
			b.zip(zips[size][1], y, x, y)
			next, spare = append(next, spare, y), x
		}
		rows = next
	}
	return rows
}
