package figure

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	margin     vg.Length = 5
	panelGap   vg.Length = 12
	lineHeight vg.Length = 12
	keyWidth   vg.Length = 15
	keyGap     vg.Length = 9
)

func (f Figure) points() (width, height vg.Length) {
	w, h := f.Size()
	return vg.Length(w) * vg.Millimeter, vg.Length(h) * vg.Millimeter
}

func (f Figure) draw(target vg.CanvasSizer) {
	page := draw.New(target)
	page.SetColor(color.White)
	page.Fill(page.Path())
	rows, columns := f.Grid()
	tiles := draw.Tiles{
		Rows: rows, Cols: columns, PadX: panelGap, PadY: panelGap,
		PadLeft: margin, PadRight: margin, PadTop: margin, PadBottom: margin,
	}

	// Panels share their left edge down a column and their top edge along a row.
	plots := make([]*plot.Plot, len(f.Panels))
	lefts, tops := make([]vg.Length, columns), make([]vg.Length, rows)
	inset := func(i int, tile draw.Canvas) vg.Length { return plots[i].DataCanvas(tile).Min.X - tile.Min.X }
	letters := f.Letters()
	for i, p := range f.Panels {
		if i < len(letters) {
			p.Title = letters[i] + ". " + p.Title
		}
		tile := tiles.At(page, i%columns, i/columns)
		plots[i] = p.plot(tile.Size())
		lefts[i%columns] = max(lefts[i%columns], inset(i, tile))
		tops[i/columns] = max(tops[i/columns], p.drawHeading(tile))
	}
	for i, p := range plots {
		tile := tiles.At(page, i%columns, i/columns)
		p.Draw(draw.Crop(tile, lefts[i%columns]-inset(i, tile), 0, 0, -tops[i/columns]))
	}
}

// drawHeading puts the title and legend above the axes, where they can hide no
// data, and returns the height that they take.
func (p Panel) drawHeading(c draw.Canvas) vg.Length {
	room, at := c.Size().X, vg.Point{X: c.Min.X, Y: c.Max.Y - lineHeight/2}
	if p.Title != "" {
		c.FillText(textStyle(titleSize, text.XLeft, text.YCenter), at, fit(p.Title, titleSize, room))
		at.Y -= lineHeight
	}
	style := textStyle(tickSize, text.XLeft, text.YCenter)
	for _, m := range p.marks() {
		if m.Name == "" {
			continue
		}
		name := fit(m.Name, tickSize, room-keyWidth)
		width := keyWidth + style.Width(name)
		if at.X > c.Min.X && at.X+width > c.Max.X {
			at = vg.Point{X: c.Min.X, Y: at.Y - lineHeight}
		}
		m.drawKey(c, at)
		c.FillText(style, at.Add(vg.Point{X: keyWidth, Y: 1}), name)
		at.X += width + keyGap
	}
	if at.X > c.Min.X {
		at.Y -= lineHeight
	}
	return c.Max.Y - at.Y - lineHeight/2 + 2
}

func (p Panel) plot(size vg.Point) *plot.Plot {
	axes := plot.New()
	axes.BackgroundColor = nil
	if p.Cells != nil {
		axes.Add(cells(p.Cells))
	} else {
		axes.Add(guides{p.X, p.Y})
	}
	for _, m := range p.marks() {
		axes.Add(m)
	}
	p.X.apply(&axes.X, size.X-3*lineHeight)
	p.Y.apply(&axes.Y, size.Y-lineHeight)
	axes.X.Tick.Label.YAlign -= 0.2 // clear of the ticks
	slantCrowded(&axes.X, p.X.Categories, size.X-3*lineHeight)
	if p.Cells != nil {
		axes.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
		axes.X.Color, axes.Y.Color = color.White, color.White
		axes.Y.Padding = 10 // a reader without our font gets wider labels
		axes.Y.Tick.Length = 0
	}
	return axes
}
