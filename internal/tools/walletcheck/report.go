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
	// OK means that every check that was asked for passed, and that each balance is as it was.
	OK          bool    `json:"ok"`
	Interrupted bool    `json:"interrupted"`
	Checks      []Check `json:"checks"`
	// NotTried are the checks that were not asked for. They do not count against OK.
	NotTried []Check `json:"notTried,omitzero"`
	Balance  Balance `json:"balance"`
	// BlockedBalance is that of the second account, if the run came to use it.
	BlockedBalance *Balance `json:"blockedBalance,omitzero"`
	// AwardReqID is that of goods which the wallet may have delivered, and which the run cannot take back.
	AwardReqID ids.Transfer `json:"awardReqId,omitzero"`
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
	// Why says what kept it from running, unless an earlier failure did.
	Why string `json:"why,omitzero"`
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
	// Closing is what a seamless wallet gave as the balance at the end, if it gave one.
	Closing *money.Amount `json:"closing,omitzero"`
	// ReqID is that of the credit that gives it back.
	ReqID ids.Transfer `json:"reqId,omitzero"`
	// Owed was taken and not given back, and Surplus given and not taken back. Why says why not.
	Surplus money.Amount `json:"surplus,omitzero"`
	Owed    money.Amount `json:"owed"`
	Why     string       `json:"why,omitzero"`
	Doubts  []Doubt      `json:"doubts"`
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

func (c *checker) passed(name Name) bool {
	return c.results[name] != nil && c.results[name].Verdict == Passed
}

func (c *checker) failed(name Name) bool {
	return c.results[name] != nil && c.results[name].Verdict == Failed
}

// cannotTry is for checks that were asked for, and can show nothing.
func (c *checker) cannotTry(why string, names ...Name) {
	for _, name := range names {
		if !c.failed(name) {
			c.results[name] = &Check{Name: name, Verdict: NotRun, Why: why}
		}
	}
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
	r := Report{Interrupted: interrupted, Balance: balance, BlockedBalance: c.blockedBalance, AwardReqID: c.awarded}
	r.OK = r.Restored()
	for _, step := range c.steps() {
		if why := c.leftOut(step.name); why != "" {
			r.NotTried = append(r.NotTried, Check{Name: step.name, Verdict: NotRun, Why: why})
			continue
		}
		check := *cmp.Or(c.results[step.name], &Check{Name: step.name, Verdict: NotRun})
		if check.Verdict == Failed {
			check.Fix = cmp.Or(check.Fix, step.fix)
		}
		r.OK = r.OK && check.Verdict == Passed
		r.Checks = append(r.Checks, check)
	}
	return r
}

// Restored reports whether each account that the run used has the balance that it had.
func (r Report) Restored() bool {
	return r.Balance.Restored && (r.BlockedBalance == nil || r.BlockedBalance.Restored)
}

// Text is the report for a person.
func (r Report) Text() string {
	var text strings.Builder
	count := map[Verdict]int{}
	for _, check := range r.Checks {
		count[check.Verdict]++
		label := map[Verdict]string{Passed: "ok", Failed: "FAILED", NotRun: "not run"}[check.Verdict]
		fmt.Fprintf(&text, "%-8s %s\n", label, check.Name)
		if check.Why != "" {
			fmt.Fprintf(&text, "         %s\n", check.Why)
		}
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
	text.WriteString(r.notTriedText())
	if r.AwardReqID != "" {
		fmt.Fprintf(&text, "Only your books can show that award %s was delivered once. Look, and then cancel it.\n", r.AwardReqID)
	}
	text.WriteString(r.Balance.text())
	if r.BlockedBalance != nil {
		text.WriteString("The second account, which stays blocked if you blocked it: " + r.BlockedBalance.text())
	}
	return text.String()
}

// notTriedText has a line for each reason.
func (r Report) notTriedText() (text string) {
	var names []string
	for i, check := range r.NotTried {
		if names = append(names, string(check.Name)); i+1 == len(r.NotTried) || r.NotTried[i+1].Why != check.Why {
			text, names = text+fmt.Sprintf("Not tried: %s. %s\n", strings.Join(names, ", "), check.Why), nil
		}
	}
	return text
}

func (b Balance) text() string {
	switch {
	case b.Restored && b.Opening == 0:
		return "No money was moved.\n"
	case b.Restored && b.Closing != nil:
		return fmt.Sprintf("The balance is as it was: %d minor units of %s.\n", b.Opening, b.Currency)
	case b.Restored:
		return fmt.Sprintf("The balance is as it was: %d minor units of %s were taken and given back.\n", b.Opening, b.Currency)
	}
	text := fmt.Sprintf("THE BALANCE NEEDS YOUR ATTENTION. The account is known to have given %d minor units of %s at the start.\n", b.Opening, b.Currency)
	switch {
	case b.Owed > 0:
		text += fmt.Sprintf("Add %d to it by hand. %s\n", b.Owed, b.Why)
	case b.Surplus > 0:
		text += fmt.Sprintf("Take %d from it by hand. %s\n", b.Surplus, b.Why)
	case b.Why != "":
		text += b.Why + "\n"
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
