package components

import "beholder/internal/compute/kernel"

// Sizes that keep a panel in the first-level cache and a tile in the second.
const (
	blockColumns         = 512
	tileRows, tileImages = 120, 256
)

// newIntegerGram returns kernel.GramAdd in 16-bit integers, for blocks of so many rows and up to blockColumns.
// That is twice as fast, and about as precise as the halves that an exact pass holds.
func newIntegerGram(rows int) func(sum, block kernel.Matrix) {
	width, words := kernel.PanelWidth(), kernel.Int16Len(blockColumns)
	padded := (rows + width - 1) / width * width
	rounded := kernel.Zeros(padded, kernel.Int16Stride(blockColumns)).Block(0, 0, padded, words)
	panels, tile := make([]float32, padded*words), kernel.Zeros(tileRows, tileImages+16)
	values := make([]float32, blockColumns)
	return func(sum, block kernel.Matrix) {
		for i := range rows {
			clear(values[copy(values, block.Row(i)):])
			kernel.RoundToInt16(rounded.Block(i, 0, 1, words), values, blockColumns)
		}
		for i := 0; i < padded; i += width {
			kernel.Transpose(kernel.Shaped(panels[i*words:], words, width), rounded.Block(i, 0, width, words))
		}
		for i := 0; i < rows; i += tileRows {
			end := min(i+tileRows, rows)
			for j := 0; j < end; j += tileImages {
				images := min(tileImages, end-j)
				product := tile.Block(0, 0, end-i, (images+width-1)/width*width)
				kernel.MulInt16Panels(product, rounded.Block(i, 0, end-i, words), panels[j*words:])
				for k := range product.Rows {
					kernel.Axpy(sum.Row(i + k)[j:][:images], product.Row(k), 1)
				}
			}
		}
	}
}
