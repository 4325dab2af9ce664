// Package checkpointtest gives tests the full weights.
package checkpointtest

import (
	"testing"

	"beholder/internal/network/checkpoint"
	"beholder/internal/network/siglip"
	"beholder/internal/network/vgg"
	"beholder/internal/testkit"
)

// NeedFull skips the test unless the full weights are cached. It never downloads.
func NeedFull(t testing.TB) {
	t.Helper()
	if !checkpoint.Full.Cached() {
		testkit.Missing(t, "the full weights (beholder weights fetch)")
	}
}

// Full returns the full weights, read-only, or skips the test.
func Full(t testing.TB) []vgg.Weights {
	t.Helper()
	NeedFull(t)
	return testkit.Must(checkpoint.LoadVGG16())
}

// SigLIP returns that network's full weights, or skips the test.
func SigLIP(t testing.TB) siglip.Weights {
	t.Helper()
	if !checkpoint.SigLIP.Cached() {
		testkit.Missing(t, "SigLIP's full weights (beholder weights fetch --network siglip)")
	}
	return testkit.Must(checkpoint.LoadSigLIP())
}
