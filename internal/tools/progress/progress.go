// Package progress shows how far long work has come.
package progress

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"
)

// A pace is how long work goes on before its first line of progress, and between lines.
type pace struct{ first, next time.Duration }

var (
	terminalPace = pace{500 * time.Millisecond, 100 * time.Millisecond}
	logPace      = pace{5 * time.Second, 10 * time.Second}
)

// Line shows how far long work has come: on a terminal as one line that
// is rewritten, and elsewhere as a line now and then. Quick work shows nothing.
type Line struct {
	out      io.Writer
	terminal bool
	pace     pace

	mu    sync.Mutex
	due   time.Time
	shown bool
	// The piece of work in hand, and how much of it was done when it was first heard of.
	label string
	since time.Time
	from  int64
}

// New returns a Line that has shown nothing yet.
func New(out io.Writer) *Line {
	p := &Line{out: out, terminal: isTerminal(out), pace: logPace}
	if p.terminal {
		p.pace = terminalPace
	}
	p.due = time.Now().Add(p.pace.first)
	return p
}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

const eraseLine = "\r\x1b[K"

// Show may be called as often as there is news, from any goroutine. A total of 0 is unknown.
func (p *Line) Show(label string, done, total int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	changed := label != p.label
	if changed || done < p.from {
		p.label, p.since, p.from = label, now, done
	}
	// A line that stays on the screen must not name work that is over.
	if stale := changed && p.shown; now.Before(p.due) && !stale {
		return
	}
	p.due = now.Add(p.pace.next)
	if text := p.describe(now, done, total); p.terminal {
		p.shown = true
		fmt.Fprint(p.out, eraseLine+text)
	} else {
		fmt.Fprintln(p.out, text)
	}
}

func (p *Line) describe(now time.Time, done, total int64) string {
	if total <= 0 {
		return p.label
	}
	text := fmt.Sprintf("%s %d%%", p.label, int(100*float64(min(done, total))/float64(total)))
	if done <= p.from || done >= total {
		return text
	}
	const year = 365 * 24 * time.Hour
	left := float64(now.Sub(p.since)) * float64(total-done) / float64(done-p.from)
	return fmt.Sprintf("%s, %s left", text, max(time.Second, time.Duration(min(left, float64(year))).Round(time.Second)))
}

// Clear takes the line off the terminal. Call it before printing anything else.
func (p *Line) Clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shown {
		p.shown = false
		fmt.Fprint(p.out, eraseLine)
	}
}
