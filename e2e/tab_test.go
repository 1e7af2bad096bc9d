package e2e

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"
)

var screenshotDir = flag.String("save-screenshots", "", "a folder in which to save screenshots of the pages")

type screen struct {
	name          string
	width, height int64
}

var (
	phone, desktop = screen{"phone", 390, 844}, screen{"desktop", 1440, 900}
	// The least that the pages promise to fit, and a phone whose browser shows its bars.
	small, sideways, shortPhone = screen{"small", 320, 568}, screen{"sideways", 640, 360}, screen{"short", 375, 553}
)

// tab is a page in Chromium. Any error on its console fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context
	// frame is where scripts run: 0 for the page itself.
	frame  runtime.ExecutionContextID
	origin [2]float64
	// lastClick is where and when the mouse was last pressed.
	lastClick struct {
		x, y float64
		at   time.Time
	}
}

// browser starts a Chromium for one test. It wants a core to itself, so such a test is not parallel: see TestInABrowser.
func browser(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.WSURLReadTimeout(waitLimit),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("mute-audio", true),
		chromedp.Flag("host-resolver-rules", "MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	shell, _ := exec.LookPath("chromium-headless-shell") // Without it, chromedp finds a whole Chromium.
	if path := cmp.Or(os.Getenv("SLOTD_CHROMIUM_BIN"), shell); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, quit := chromedp.NewContext(allocator)
	t.Cleanup(func() {
		quit()
		release()
	})
	require.NoError(t, chromedp.Do(ctx))
	return ctx
}

// newTab opens a phone's tab with reduced motion, which spares the test machine.
// Its console may report answers with the given HTTP statuses, for a test that means to be refused.
func newTab(browser context.Context, t *testing.T, refusals ...int) *tab {
	ctx, closeTab := chromedp.NewContext(browser)
	b := &tab{t: t, ctx: ctx}
	b.resize(phone)
	b.reduceMotion(true)
	call(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})

	var watching sync.WaitGroup
	console := chromedp.Console(ctx)
	watching.Go(func() {
		for message, err := range console {
			if err != nil {
				return
			}
			meant := slices.ContainsFunc(refusals, func(status int) bool {
				return strings.Contains(message.Text, fmt.Sprint("the server responded with a status of ", status))
			})
			if !meant && (message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleException) {
				t.Errorf("console: %s (%s)", message.Text, message.URL)
			}
		}
	})
	t.Cleanup(func() {
		if t.Failed() {
			text, _ := chromedp.Run(ctx, chromedp.Evaluate[string](`document.body.innerText`))
			t.Log("the page said:\n", text)
		}
		closeTab()
		watching.Wait()
	})
	return b
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) R {
	b.t.Helper()
	result, err := chromedp.Call(b.ctx, command, params)
	require.NoError(b.t, err)
	return result
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	require.NoError(b.t, chromedp.Do(b.ctx, actions...))
}

func (b *tab) resize(s screen) { b.do(chromedp.EmulateViewport(s.width, s.height)) }

func (b *tab) reduceMotion(reduce bool) {
	value := map[bool]string{true: "reduce", false: "no-preference"}[reduce]
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: value}}})
}

func (b *tab) setOffline(offline bool) {
	call(b, network.OverrideNetworkState, network.OverrideNetworkStateParams{Offline: offline, DownloadThroughput: -1, UploadThroughput: -1})
}

// evaluate returns the value of a script, or the zero value while the page cannot run it.
func evaluate[T any](b *tab, format string, args ...any) (value T) {
	result, err := chromedp.Call(b.ctx, runtime.Evaluate, runtime.EvaluateParams{
		Expression: fmt.Sprintf(format, args...), ContextID: b.frame, ReturnByValue: new(true),
	})
	if err == nil && result.ExceptionDetails == nil && len(result.Result.Value) > 0 {
		require.NoError(b.t, json.Unmarshal(result.Result.Value, &value))
	}
	return value
}

// interceptFetch has a script answer the page's requests, until a reload. It has path, request, and send to pass one on.
func (b *tab) interceptFetch(script string) {
	b.t.Helper()
	require.True(b.t, evaluate[bool](b, `window.realFetch ??= fetch.bind(window),
		window.fetch = async (path, request) => { const send = () => realFetch(path, request); %s }, true`, script))
}

// inFrame returns the page's one frame.
func (b *tab) inFrame() *tab {
	b.t.Helper()
	b.await("iframe")
	var frames []*page.FrameTree
	eventually(b.t, "the frame has loaded", func() bool {
		frames = call(b, page.GetFrameTree, cdp.Empty{}).FrameTree.ChildFrames
		return len(frames) == 1 && strings.HasPrefix(frames[0].Frame.URL, "http")
	})
	world := call(b, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: frames[0].Frame.ID})
	return &tab{t: b.t, ctx: b.ctx, frame: world.ExecutionContextID, origin: evaluate[[2]float64](b,
		`(f => (f.scrollIntoView({block: "center", behavior: "instant"}), [f.getBoundingClientRect().x, f.getBoundingClientRect().y]))(document.querySelector("iframe"))`)}
}

// texts returns the text of everything that a selector matches.
func (b *tab) texts(selector string) []string {
	return evaluate[[]string](b, `[...document.querySelectorAll(%q)].map(e => e.textContent)`, selector)
}

func (b *tab) await(selector string) {
	b.t.Helper()
	eventually(b.t, "the page has "+selector, func() bool { return len(b.texts(selector)) > 0 })
}

func (b *tab) awaitText(selector, text string) {
	b.t.Helper()
	require.NotEmpty(b.t, text, "every page says that")
	eventually(b.t, selector+" says "+text, func() bool { return strings.Contains(strings.Join(b.texts(selector), "\n"), text) })
}

func testID(name string) string { return `[data-testid="` + name + `"]` }
