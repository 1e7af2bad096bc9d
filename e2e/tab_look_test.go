package e2e

import (
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// photograph checks what must hold on every screen of every page, and saves a screenshot if that was asked for.
func (b *tab) photograph(name string) {
	b.t.Helper()
	assert.True(b.t, evaluate[bool](b, `document.documentElement.scrollWidth <= innerWidth`), "%s scrolls sideways", name)
	assert.Empty(b.t, b.brokenAmounts(), "%s breaks an amount across lines", name)
	assert.Empty(b.t, b.barriers(), "axe-core on %s", name)
	b.saveScreenshot(name)
}

func (b *tab) saveScreenshot(name string) {
	b.t.Helper()
	if *screenshotDir != "" {
		picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		require.NoError(b.t, err)
		require.NoError(b.t, os.WriteFile(filepath.Join(*screenshotDir, name+".png"), picture, 0o600))
	}
}

func (b *tab) brokenAmounts() []string {
	b.t.Helper()
	return mustEvaluate[[]string](b, `{
		const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
		for (let text; (text = texts.nextNode()); ) {
			for (const {0: amount, index} of text.data.matchAll(/\$[\d,]+\.\d\d/g)) {
				range.setStart(text, index), range.setEnd(text, index + amount.length);
				if (new Set([...range.getClientRects()].map(r => r.top)).size > 1) broken.push(amount);
			}
		}
		broken
	}`)
}

var axeSource = sync.OnceValues(func() ([]byte, error) { return os.ReadFile("../web/node_modules/axe-core/axe.min.js") })

// barriers returns what axe-core finds serious or critical. Something that is fading in lacks contrast, so only a finding that lasts counts.
func (b *tab) barriers() (found []string) {
	b.t.Helper()
	if !evaluate[bool](b, `"axe" in window`) {
		source, err := axeSource()
		require.NoError(b.t, err, `run "make pages"`)
		mustEvaluate[bool](b, string(source)+"\n;true")
	}
	for range 3 {
		found = mustEvaluate[[]string](b, `axe.run(document, {resultTypes: ["violations"], iframes: false, preload: false}).then(({violations}) => violations
			.filter(v => ["serious", "critical"].includes(v.impact))
			.flatMap(v => v.nodes.map(n => v.id + ": " + n.html.slice(0, 160) + " " + n.failureSummary)))`)
		if len(found) == 0 {
			break
		}
		time.Sleep(400 * time.Millisecond)
	}
	return found
}

// mustEvaluate returns the value of a script, or of its promise, and fails the test if it throws.
func mustEvaluate[T any](b *tab, script string) (value T) {
	b.t.Helper()
	result := call(b, runtime.Evaluate, runtime.EvaluateParams{Expression: script, ContextID: b.frame, ReturnByValue: new(true), AwaitPromise: new(true)})
	require.Nil(b.t, result.ExceptionDetails)
	require.NoError(b.t, json.Unmarshal(result.Result.Value, &value))
	return value
}
