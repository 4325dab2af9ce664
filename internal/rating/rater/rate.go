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

// Mapper gives where an image's rating comes from, if it has a rating that splits over the picture.
func (r *Rater) Mapper() (func(network.Layer), func(block.Measures) []tabulate.Map) {
	if !r.models[0].Mappable() {
		return nil, nil
	}
	var cells rating.Cells
	return cells.Add, func(picture block.Measures) []tabulate.Map {
		model, _ := r.choose(picture)
		if p := model.Predict(picture); p.CannotTell != "" || p.InTraining {
			return nil // the cells would not sum to a held-out rating
		}
		values := model.Map(&cells)
		scale := heatmap.InfluenceScale(values)
		return []tabulate.Map{{Layer: "all", Kind: "rating", Side: rating.MapSide, Values: values, Scale: scale}}
	}
}
