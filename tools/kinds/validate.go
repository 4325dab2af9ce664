package main

import (
	"fmt"

	"beholder/build/must"
	"beholder/internal/measure/block"
	"beholder/internal/rating/kind"
	"beholder/internal/stats"
	"beholder/internal/stats/ridge"
)

// folds is how many ways the themes are split.
const folds = 5

// guessHeldOut fills in each example's guess.
func (r recipe) guessHeldOut(examples []example) {
	themes := make([]string, len(examples))
	for i, e := range examples {
		themes[i] = e.theme
	}
	foldOf := must.Get(ridge.NewFolds(len(examples), ridge.GroupsOf(themes), 1, 1)).Of[0]
	for i := range foldOf {
		foldOf[i] %= folds
	}
	for heldOut, training := range ridge.EachFold(foldOf) {
		classifier := r.train(stats.Pick(examples, training))
		for _, i := range heldOut {
			examples[i].guess = classifier.Guess(examples[i].row).Kind
		}
	}
}

// report prints, for each kind, the shares that were guessed right, given the right model, and turned away.
func report(title string, examples []example) {
	fmt.Printf("\n%-26s %8s %12s %13s %13s\n", title, "pictures", "right kind", "right model", "cannot tell")
	for _, k := range kind.All {
		var count, right, rated, refused float64
		for _, e := range examples {
			if e.kind != k {
				continue
			}
			if count++; e.guess == k {
				right++
			}
			if !e.guess.IsPicture() {
				refused++
			} else if k.IsPicture() && e.guess.Model(block.Features) == k.Model(block.Features) {
				rated++
			}
		}
		if percent := 100 / count; count > 0 {
			fmt.Printf("%-26s %8.0f %11.1f%% %12.1f%% %12.1f%%\n",
				k.Plural(), count, right*percent, rated*percent, refused*percent)
		}
	}
}
