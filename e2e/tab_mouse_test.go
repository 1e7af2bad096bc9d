package e2e

import (
	"fmt"
	"math"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// The pages take two presses for one if they come this soon and this near. See web/src/shared/doubletap.ts.
const (
	doubleTapTime  = 650 * time.Millisecond
	doubleTapReach = 40
)

// aim waits until one of the elements that a script lists is neither disabled nor covered, and until a press on it
// would be an act of its own. It returns the middle of that element.
func (b *tab) aim(what, script string) (x, y float64) {
	b.t.Helper()
	for {
		var at []float64
		eventually(b.t, what+" can be pressed", func() bool {
			at = evaluate[[]float64](b, `(%s).flatMap(e => {
				if (e.disabled || e.ariaDisabled === "true" || document.querySelector('[data-guarded="true"]')) return [];
				e.scrollIntoView({block: "nearest", behavior: "instant"});
				// The middle of a link that wraps may lie between its lines.
				const box = e.getClientRects()[0] ?? e.getBoundingClientRect(), [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
				return e.contains(document.elementFromPoint(x, y)) ? [x, y] : [];
			})`, script)
			return len(at) > 0
		})
		x, y = b.origin[0]+at[0], b.origin[1]+at[1]
		tooSoon := doubleTapTime - time.Since(b.lastClick.at)
		if tooSoon <= 0 || math.Hypot(x-b.lastClick.x, y-b.lastClick.y) > doubleTapReach {
			return x, y
		}
		time.Sleep(tooSoon)
	}
}

func (b *tab) aimAtName(name string) (x, y float64) {
	b.t.Helper()
	return b.aim(name, fmt.Sprintf(`[...document.querySelectorAll("button, label")].filter(e => [e.ariaLabel, e.textContent.trim()].includes(%q))`, name))
}

func (b *tab) clickAt(x, y float64, times int) {
	b.t.Helper()
	for n := range times {
		b.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(n+1)))
	}
	b.lastClick.x, b.lastClick.y, b.lastClick.at = x, y, time.Now()
}

// click presses, with the mouse, the first control that has the given name. If the page moves between the aim and
// the press, as when a figure loads, that press is taken back and made again.
func (b *tab) click(name string) {
	b.t.Helper()
	eventually(b.t, "a press lands on "+name, func() bool {
		x, y := b.aimAtName(name)
		evaluate[bool](b, `window.missed = true, window.catching = new AbortController(), addEventListener("click", event => {
			missed = !event.composedPath().some(e => e.matches?.("button, label") && [e.ariaLabel, e.textContent.trim()].includes(%q));
			if (missed) event.preventDefault(), event.stopImmediatePropagation();
		}, {capture: true, once: true, signal: catching.signal}), true`, name)
		b.clickAt(x, y, 1)
		return !evaluate[bool](b, `catching.abort(), missed`)
	})
}

// tap presses the first match of a selector, and then the same spot again without looking, so many times in all.
func (b *tab) tap(selector string, times int) {
	b.t.Helper()
	x, y := b.aim(selector, fmt.Sprintf(`[document.querySelector(%q)]`, selector))
	b.clickAt(x, y, times)
}

// doubleTap presses a control, and then the same spot. The page is told that the two were 250 ms apart, however slow
// the machine is. Between them it waits for what the first is to bring about.
func (b *tab) doubleTap(name string, between func()) {
	b.t.Helper()
	x, y := b.aimAtName(name)
	first := time.Now()
	tap := func(at time.Time) {
		for _, kind := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
			call(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{
				Type: kind, X: x, Y: y, Button: input.MouseButtonLeft, ClickCount: 1, Timestamp: input.TimeSinceEpoch(float64(at.UnixMicro()) / 1e6),
			})
		}
	}
	tap(first)
	between()
	tap(first.Add(250 * time.Millisecond))
	b.lastClick.x, b.lastClick.y, b.lastClick.at = x, y, time.Now().Add(250*time.Millisecond)
}
