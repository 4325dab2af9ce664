package photo

import (
	"fmt"
	"runtime"
)

// sizeLimits bound what a header may state.
type sizeLimits struct {
	side, megapixels int
	memory           int64
	advice           string
}

var (
	nativeLimits = sizeLimits{250_000, 1000, 12 << 30, "scale it down first"}
	// A browser tab is ended without warning well before wasm's 4 GiB.
	browserLimits = sizeLimits{65_535, 210, 1 << 30, "scale it down, or use the command line"}

	limits = map[bool]sizeLimits{false: nativeLimits, true: browserLimits}[runtime.GOOS == "js"]
)

func (l sizeLimits) check(f *File) error {
	w, h := f.header.Size.X, f.header.Size.Y
	var reason string
	switch {
	case float64(w)*float64(h) > float64(l.megapixels)*1e6:
		reason = fmt.Sprintf("the limit is %d megapixels", l.megapixels)
	case max(w, h) > l.side:
		reason = fmt.Sprintf("the limit is %d a side", l.side)
	case f.Memory() > l.memory:
		needed := float64(f.Memory()) / (1 << 30)
		reason = fmt.Sprintf("this %s needs %.1f GiB to decode and the limit is %d", f.Format, needed, l.memory>>30)
	default:
		return nil
	}
	return fmt.Errorf("the image is too large (%d x %d pixels; %s); %s", w, h, reason, l.advice)
}
