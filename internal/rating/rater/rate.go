package rater

import (
	"cmp"
	"iter"
	"slices"

	"beholder/internal/measure/batch"
	"beholder/internal/measure/block"
	"beholder/internal/measure/heatmap"
	"beholder/internal/measure/tabulate"
	"beholder/internal/network"
	"beholder/internal/rating"
	"beholder/internal/rating/kind"
	"beholder/internal/rating/portrait"
)

// Measure yields the measures that options ask for, and maybe more, with each image's rating.
func (r *Rater) Measure(
	engine *batch.Engine, paths []string, options batch.Options,
) iter.Seq2[batch.Result, tabulate.Annotation] {
	if options.Maps != nil && r.models[0].Mappable() {
		options = r.keepingCells(options)
	}
	return func(yield func(batch.Result, tabulate.Annotation) bool) {
		// A face's crop and a model's own size take a pass of their own.
		first := r.models[0]
		apart := first.Portrait || first.LongSide > 0
		own := batch.Options{Blocks: first.Blocks(), LongSide: first.LongSide}
		nextApart, stop := iter.Pull2(Views(engine, paths, own, Crops(first.Portrait)))
		defer stop()
		if !apart {
			options.Blocks = options.Blocks.With(r.Blocks()...)
		}
		for result := range engine.Measure(paths, options) {
			rated := portrait.Face{Views: []block.Measures{result.Measures}}
			if apart {
				if _, rated, _ = nextApart(); !portrait.IsRefusal(rated.Err) {
					result.Err = cmp.Or(result.Err, rated.Err)
				}
			}
			var annotation tabulate.Annotation
			if result.Err == nil {
				model, guess := r.choose(result.Measures)
				annotation = answer{model, guess, rated.Rate(model.Model)}
			}
			if !yield(result, annotation) {
				return
			}
		}
	}
}

// choose returns a picture's model, and the guess that chose it, if one did.
func (r *Rater) choose(picture block.Measures) (labelled, kind.Kind) {
	if !r.guesses() {
		return r.models[0], ""
	}
	guess := r.models[0].Guess(picture).Kind
	isChosen := func(m labelled) bool { return m.name == guess.Model(block.SigLIP) }
	return r.models[slices.IndexFunc(r.models, isChosen)], guess
}

// keepingCells has each image's cells kept from its activations until its maps have been made.
func (r *Rater) keepingCells(options batch.Options) batch.Options {
	activations, maps := options.Activations, options.Maps
	options.Activations = func(index int, layer network.Layer) error {
		cells, _ := r.cells.LoadOrStore(index, new(rating.Cells))
		cells.(*rating.Cells).Add(layer)
		if activations == nil {
			return nil
		}
		return activations(index, layer)
	}
	options.Maps = func(index int, picture block.Measures) error {
		defer r.cells.Delete(index)
		return maps(index, picture)
	}
	return options
}

// Maps returns where an image's rating comes from, if it has a rating that splits over the picture.
func (r *Rater) Maps(index int, picture block.Measures) []tabulate.Map {
	cells, kept := r.cells.Load(index)
	if !kept {
		return nil
	}
	model, _ := r.choose(picture)
	if p := model.Predict(picture); p.CannotTell != "" || p.InTraining { // the cells would not sum to a held-out rating
		return nil
	}
	values := model.Map(cells.(*rating.Cells))
	scale := heatmap.InfluenceScale(values)
	return []tabulate.Map{{Layer: "all", Kind: "rating", Side: rating.MapSide, Values: values, Scale: scale}}
}
