package main

import (
	"io"
	"os"
)

// progress and stagedProgress serve the commands that do not yet use status itself.
type progress struct {
	io.Writer
	Set  func(done, total int)
	step func()
}

func newProgress(label string, total int) *progress {
	return &progress{aboveProgress{os.Stderr}, status.Of(label), status.Counter(label, total)}
}

func (p *progress) Add(int) { p.step() }
func (p *progress) Close()  { status.Clear() }

func (p *progress) Step(failure error) {
	if failure != nil {
		note(failure)
	}
	p.step()
}

type stagedProgress struct{}

func (*stagedProgress) Set(stage string, done, total int) { status.Set(stage, done, total) }
func (*stagedProgress) Say(line string)                   { say(line) }
func (*stagedProgress) Close()                            { status.Clear() }
