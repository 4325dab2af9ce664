package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"beholder/internal/publish/table"
)

// How often progress is shown on a terminal, to a package that calls the program, and in a cluster job's log.
const terminalInterval, callerInterval, logInterval = time.Second / 10, time.Second / 2, 30 * time.Second

// status shows on standard error how far the program has come. Any goroutine may use it. On a terminal it
// is one line, which goes when its stage is done or when say or show prints, so nobody has to close it.
var status progressLine

type progressLine struct {
	mutex sync.Mutex
	width int // of what is on the screen
	stage string
	done  int
	shown time.Time
	// The time left follows the recent pace, because a resumed job races through its start.
	recentSeconds, recentSteps float64
}

// Set says how many of a stage's steps are done.
func (p *progressLine) Set(stage string, done, total int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if stage != p.stage || done < p.done {
		p.draw("")
		p.stage, p.done, p.shown, p.recentSeconds, p.recentSteps = stage, done, time.Now(), 0, 0
	}
	count, waited := fmt.Sprintf("%s: %d / %d", stage, done, total), time.Since(p.shown)
	switch onScreen := isTerminal(os.Stderr); {
	case onScreen && done >= total:
		p.draw("")
	case onScreen && (waited >= terminalInterval || p.width == 0):
		p.draw(count + p.timeLeft(waited, done-p.done, total-done))
	case caller != nil && waited >= callerInterval:
		caller.tell(map[string]any{"progress": count})
	case waited >= logInterval:
		fmt.Fprintln(os.Stderr, count)
	default:
		return
	}
	p.done, p.shown = done, time.Now()
}

// Counter begins a stage, and returns a function that counts one of its steps as done.
func (p *progressLine) Counter(stage string, total int) (step func()) {
	var mutex sync.Mutex
	done := 0
	p.Set(stage, done, total)
	return func() {
		mutex.Lock()
		defer mutex.Unlock()
		done++
		p.Set(stage, done, total)
	}
}

// Clear takes the line off the screen.
func (p *progressLine) Clear() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.draw("")
}

func (p *progressLine) timeLeft(waited time.Duration, steps, remaining int) string {
	const memory = 0.9
	p.recentSeconds, p.recentSteps = memory*p.recentSeconds+waited.Seconds(), memory*p.recentSteps+float64(steps)
	if p.recentSteps == 0 {
		return ""
	}
	return fmt.Sprintf(", %s left", time.Second*time.Duration(1+float64(remaining)*p.recentSeconds/p.recentSteps))
}

// draw replaces the line. It rubs out with spaces, as Windows' older consoles know no escape codes.
func (p *progressLine) draw(text string) {
	if p.width > 0 || text != "" {
		fmt.Fprint(os.Stderr, "\r", strings.Repeat(" ", p.width), "\r", text)
		p.width = len(text)
	}
}

// aboveProgress is a writer whose text does not run into the line of progress.
type aboveProgress struct{ io.Writer }

func (w aboveProgress) Write(text []byte) (int, error) {
	status.mutex.Lock()
	defer status.mutex.Unlock()
	status.draw("")
	return w.Writer.Write(text)
}

// say tells the user something on standard error, a line for each text.
func say(lines ...string) {
	for _, line := range lines {
		_, _ = fmt.Fprintln(aboveProgress{os.Stderr}, line)
	}
}

// show is say for a result, which goes to standard output.
func show(lines ...string) {
	for _, line := range lines {
		_, _ = fmt.Fprintln(aboveProgress{os.Stdout}, line)
	}
}

// note tells of an error that need not stop the command.
func note(err error) { say(printable(explain(err))) }

// printable is short for the many commands that print a user's text.
var printable = table.Printable

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
