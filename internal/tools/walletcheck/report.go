package walletcheck

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/tenant/merchant"
)

// Report is what a run found.
type Report struct {
	// OK means that every check passed, and that the balance is as it was.
	OK          bool    `json:"ok"`
	Interrupted bool    `json:"interrupted"`
	Checks      []Check `json:"checks"`
	Balance     Balance `json:"balance"`
}

// Verdict is how a check ended.
type Verdict string

// The verdicts.
const (
	Passed Verdict = "passed"
	Failed Verdict = "failed"
	NotRun Verdict = "not_run"
)

// Check is one promise of the contract. If it failed, this is its first failure.
type Check struct {
	Name    Name       `json:"name"`
	Verdict Verdict    `json:"verdict"`
	Problem string     `json:"problem,omitzero"`
	Calls   []Exchange `json:"calls,omitzero"`
	Fix     string     `json:"fix,omitzero"`
}

// Exchange is a call and its answer, safe to print.
type Exchange struct {
	Sent string `json:"sent"`
	Got  string `json:"got"`
}

// Balance says what became of the test account's money.
type Balance struct {
	Restored bool `json:"restored"`
	// Opening is what the account gave at the start.
	Opening  money.Amount `json:"opening"`
	Currency string       `json:"currency"`
	// ReqID is that of the credit that gives it back.
	ReqID ids.Transfer `json:"reqId,omitzero"`
	// Owed was taken and not given back, and Why says why not.
	Owed   money.Amount `json:"owed"`
	Why    string       `json:"why,omitzero"`
	Doubts []Doubt      `json:"doubts"`
}

// Doubt is a call whose effect only the merchant's books can tell.
type Doubt struct {
	ReqID  ids.Transfer    `json:"reqId"`
	Action merchant.Action `json:"action"`
	Amount *money.Amount   `json:"amount"` // A debit names none.
	Why    string          `json:"why"`
}

// result returns a check's result, which counts as passed until it fails.
func (c *checker) result(name Name) *Check {
	if c.results[name] == nil {
		c.results[name] = &Check{Name: name, Verdict: Passed}
	}
	return c.results[name]
}

func (c *checker) passed(name Name) bool { return c.results[name] != nil && !c.failed(name) }
func (c *checker) failed(name Name) bool {
	return c.results[name] != nil && c.results[name].Verdict == Failed
}

func (c *checker) fail(name Name, problem string, calls ...exchange) {
	c.failWith(name, problem, "", calls...)
}

// failWith is for a failure that the check's usual advice does not fit.
func (c *checker) failWith(name Name, problem, fix string, calls ...exchange) {
	if c.failed(name) {
		return
	}
	r := c.result(name)
	r.Verdict, r.Problem, r.Fix = Failed, problem, fix
	for _, x := range calls {
		r.Calls = append(r.Calls, c.show(x))
	}
}

func (c *checker) report(balance Balance, interrupted bool) Report {
	r := Report{OK: balance.Restored, Interrupted: interrupted, Balance: balance}
	for _, step := range c.steps() {
		check := *cmp.Or(c.results[step.name], &Check{Name: step.name, Verdict: NotRun})
		if check.Verdict == Failed {
			check.Fix = cmp.Or(check.Fix, step.fix)
		}
		r.OK = r.OK && check.Verdict == Passed
		r.Checks = append(r.Checks, check)
	}
	return r
}

// Text is the report for a person.
func (r Report) Text() string {
	var text strings.Builder
	count := map[Verdict]int{}
	for _, check := range r.Checks {
		count[check.Verdict]++
		label := map[Verdict]string{Passed: "ok", Failed: "FAILED", NotRun: "not run"}[check.Verdict]
		fmt.Fprintf(&text, "%-8s %s\n", label, check.Name)
		if check.Verdict != Failed {
			continue
		}
		fmt.Fprintf(&text, "         %s\n", check.Problem)
		for _, x := range check.Calls {
			fmt.Fprintf(&text, "         Sent: %s\n         Got:  %s\n", x.Sent, x.Got)
		}
		fmt.Fprintf(&text, "         Fix:  %s\n", check.Fix)
	}
	fmt.Fprintf(&text, "\n%d passed, %d failed, %d not run.\n", count[Passed], count[Failed], count[NotRun])
	return text.String() + r.Balance.text()
}

func (b Balance) text() string {
	switch {
	case b.Restored && b.Opening == 0:
		return "No money was moved.\n"
	case b.Restored:
		return fmt.Sprintf("The balance is as it was: %d minor units of %s were taken and given back.\n", b.Opening, b.Currency)
	}
	text := fmt.Sprintf("THE BALANCE NEEDS YOUR ATTENTION. The account is known to have given %d minor units of %s at the start.\n", b.Opening, b.Currency)
	if b.Owed > 0 {
		text += fmt.Sprintf("Add %d to it by hand. %s\n", b.Owed, b.Why)
	}
	for _, d := range b.Doubts {
		amount := "an unknown amount"
		if d.Amount != nil {
			amount = fmt.Sprint(*d.Amount)
		}
		text += fmt.Sprintf("In doubt: %s %s of %s. %s\n", d.Action, d.ReqID, amount, d.Why)
	}
	return text
}
