package results

import (
	"fmt"
	"strings"

	"beholder/internal/papers/study"
	"beholder/internal/publish/figure"
	"beholder/internal/publish/report"
)

// pageFigure is one of the page's figures or tables on sparsity. The figures are charts,
// and the tables have letters, since the papers have a Fig 1 and a Table 1.
type pageFigure struct{ name, label string }

var (
	publishedFigure    = pageFigure{"sparsity-published", "Chart 1"}
	tablesFigure       = pageFigure{"sparsity-tables", "Chart 2"}
	imagesFigure       = pageFigure{"sparsity-images", "Chart 3"}
	componentsFigure   = pageFigure{"sparsity-components", "Chart 4"}
	sigLIPFigure       = pageFigure{"sparsity-siglip", "Chart 5"}
	classicFigure      = pageFigure{"sparsity-classic", "Chart 6"}
	overlapFigure      = pageFigure{"sparsity-overlap", "Chart 7"}
	correlationsFigure = pageFigure{"sparsity-correlations", "Chart 8"}

	authorsTable  = pageFigure{"table-authors", "Table A"}
	imagesTable   = pageFigure{"table-images", "Table B"}
	gainsTable    = pageFigure{"table-gains", "Table C"}
	networksTable = pageFigure{"table-networks", "Table D"}
	classicTable  = pageFigure{"table-classic", "Table E"}
)

func see(figures ...pageFigure) (links []report.Link) {
	for _, f := range figures {
		links = append(links, f.panel(""))
	}
	return links
}

func (f pageFigure) panel(letter string) report.Link {
	return report.Link{Text: f.label + letter, Figure: f.name, Panel: letter}
}

func (f pageFigure) of(title, caption string, panels []figure.Panel) report.Figure {
	return report.Figure{Name: f.name, Title: f.label + ". " + title, Caption: caption, Panels: panels, Columns: 2}
}

func (f pageFigure) table(caption string, t report.Table) report.Table {
	t.Name, t.Caption = f.name, f.label+". "+caption
	return t
}

// transposed gives each set a column, under a name that fits on a phone.
func transposed(t report.Table) report.Table {
	short := strings.NewReplacer("Representational", "Repr.", "Abstract", "Abstr.")
	lines := make([][]string, len(t.Header))
	for _, row := range append([][]string{t.Header}, t.Rows...) {
		for i, cell := range row {
			lines[i] = append(lines[i], short.Replace(cell))
		}
	}
	t.Header, t.Rows = lines[0], lines[1:]
	return t
}

func (s sparsityStudies) publishedFigure() report.Figure {
	var panels []figure.Panel
	for _, title := range []string{"From the authors' values", "SCUT, from the images"} {
		panels = append(panels, figure.Panel{Title: title, Y: figure.Axis{Label: "Paper-style R² (%)"}})
		panels[len(panels)-1].Series = []figure.Series{
			{Name: "Published", Kind: figure.Bars, Colour: figure.Grey},
			{Name: "Reproduced", Kind: figure.Bars, Colour: figure.Blue},
		}
	}
	addPair := func(p *figure.Panel, label string, set ratedSet, model string) {
		p.X.Categories = append(p.X.Categories, label)
		for i, value := range []float64{set.published(model), 100 * set.model(model).R2Paper} {
			bars := &p.Series[i]
			bars.Y, bars.Notes = append(bars.Y, value), append(bars.Notes, fmt.Sprintf("%.1f", value))
		}
	}
	for _, set := range s.tables {
		addPair(&panels[0], set.name, set, study.AllSparsity)
	}
	for i, label := range []string{"Gini, 1 layer", "Gini, all", "PCs, 1 layer", "PCs, all", "PCs + Gini"} {
		addPair(&panels[1], label, s.scut(), tableRows[i])
	}
	f := publishedFigure.of("The paper's Table 1, published and reproduced",
		"A: the sparsity of all layers in the paper's four sets. B: all five of its models on the one set whose "+
			"images we have. PCs are principal components, the paper's measure of features.", panels)
	f.PanelHeight = 75
	return f
}

func layerFigure(f pageFigure, title string, sets ratedSets) report.Figure {
	return f.of(title, "What each layer's Gini index explains alone, with 95% intervals. This is held-out R², "+
		"which runs below the paper's kind. "+study.StarsLegend,
		each(sets, func(set ratedSet) figure.Panel { return set.LayerPanel(set.gini(), set.name) }))
}
