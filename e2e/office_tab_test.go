package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type officeAccount struct {
	Name     string `json:"name"`
	Password string `json:"password"`
}

func newOfficeAccount(t *testing.T, name string) officeAccount {
	t.Helper()
	out, err := shared.Run(t.Context(), "staff", "add", "--name", uniqueName(name), "--role", "admin", "--json")
	require.NoError(t, err)
	return accountIn(t, out)
}

// accountIn reads what "slotd staff" prints.
func accountIn(t *testing.T, out []byte) (a officeAccount) {
	t.Helper()
	require.NoError(t, json.Unmarshal(out, &a))
	return a
}

// officeTab is a tab on the back office.
type officeTab struct{ *tab }

// visit goes to a route, and waits until its page says the given text and has nothing left to load.
func (b officeTab) visit(says, route string, args ...any) {
	b.t.Helper()
	require.True(b.t, evaluate[bool](b.tab, `location.hash = %q, true`, fmt.Sprintf(route, args...)))
	b.awaitText("main", says)
	eventually(b.t, "the page has loaded", func() bool { return len(b.texts(".loading")) == 0 })
}

// officeField is a script for the last control with a name, which is the dialog's if one is open.
func officeField(name string) string {
	return fmt.Sprintf(`[...document.getElementsByName(%q)].at(-1)`, name)
}

// fill types over what a field holds.
func (b officeTab) fill(name, text string) {
	b.t.Helper()
	eventually(b.t, name+" can be typed in", func() bool {
		return evaluate[bool](b.tab, `(e => (e.focus(), e.select(), document.activeElement === e))(%s)`, officeField(name))
	})
	call(b.tab, input.InsertText, input.InsertTextParams{Text: text})
}

// set gives a value to a control that is not typed in: a list, or a date.
func (b officeTab) set(name, value string) {
	b.t.Helper()
	eventually(b.t, name+" takes "+value, func() bool {
		return evaluate[bool](b.tab, `(e => (e.value = %[2]q, e.dispatchEvent(new Event("change")), e.value === %[2]q))(%[1]s)`, officeField(name), value)
	})
}

// tick checks the box that has a value.
func (b officeTab) tick(value string) {
	b.t.Helper()
	eventually(b.t, value+" is ticked", func() bool {
		return evaluate[bool](b.tab, `(e => (e.click(), e.checked))(document.querySelector('[type="checkbox"][value=%q]'))`, value)
	})
}

// clickIn presses a button in one part of a page that has others of the same name.
func (b officeTab) clickIn(part, name string) {
	b.t.Helper()
	eventually(b.t, name+" can be pressed in "+part, func() bool {
		return evaluate[bool](b.tab, `[...document.querySelectorAll(%q)].find(e => e.textContent === %q).click(), true`, part+" button", name)
	})
}

func (b officeTab) attach(name, path string) {
	b.t.Helper()
	b.await(`input[name="` + name + `"]`)
	field := call(b.tab, runtime.Evaluate, runtime.EvaluateParams{Expression: officeField(name)})
	call(b.tab, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: []string{path}, ObjectID: field.Result.ObjectID})
}

// confirm gives the open form a reason, sends it, and waits to be told the outcome.
func (b officeTab) confirm(button, outcome string) {
	b.t.Helper()
	b.fill("reason", "Agreed at the morning meeting")
	b.click(button)
	b.awaitText(".toast, dialog h2", outcome)
}

func (b officeTab) logIn(a officeAccount) {
	b.t.Helper()
	b.fill("name", a.Name)
	b.fill("password", a.Password)
	b.click("Log in")
}

// look photographs a page that shows no error, at each size.
func (b officeTab) look(name string) {
	b.t.Helper()
	assert.Empty(b.t, b.texts(`[role="alert"]`), name)
	b.lookAtWarning(name)
}

// lookAtWarning is look for a page that is meant to raise an alert.
func (b officeTab) lookAtWarning(name string) {
	b.t.Helper()
	for _, s := range []screen{small, sideways, desktop} {
		b.resize(s)
		b.photograph("office-" + name + "-" + s.name)
	}
}
