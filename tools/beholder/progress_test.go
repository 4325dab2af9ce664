package main

import (
	"testing"
	"time"
)

func TestTimeLeftForgetsARacingStart(t *testing.T) {
	var line progressLine
	line.timeLeft(time.Second, 5000, 1000)
	var got string
	for range 200 {
		got = line.timeLeft(time.Second, 2, 119)
	}
	if got != ", 1m0s left" {
		t.Errorf("119 steps at two a second: got %q", got)
	}
}

func TestCommandWithoutStagesShowsNoProgress(t *testing.T) {
	if got := runBeholder(t, "--version").stderr; got != "" {
		t.Errorf("got %q", got)
	}
}
