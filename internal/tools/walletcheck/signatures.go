package walletcheck

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/slotd/slotd/internal/tenant/merchant"
)

// staleBy is twice what the contract allows, so that clocks which differ a little do not matter.
const staleBy = 10 * time.Minute

// signer is a way to sign a call. The zero value is the platform's.
type signer struct {
	name string
	// strangersBefore and strangersAfter add signatures by keys that the wallet does not have.
	strangersBefore, strangersAfter bool
	withoutOurs                     bool
	otherBody                       bool
	age                             time.Duration
	drop                            []string
}

func (s signer) sign(secrets merchant.Secrets, header http.Header, body []byte) error {
	if s.withoutOurs {
		secrets = nil
	}
	if s.strangersBefore {
		secrets = slices.Insert(secrets, 0, merchant.NewSecret())
	}
	if s.strangersAfter {
		secrets = append(secrets, merchant.NewSecret())
	}
	if s.otherBody {
		body = []byte("{}")
	}
	err := secrets.Sign(header, body, time.Now().Add(-s.age))
	for _, name := range s.drop {
		header.Del(name)
	}
	return err
}

var (
	badSigners = []signer{
		{name: "signed with another key", withoutOurs: true, strangersAfter: true},
		{name: "with the signature of another body", otherBody: true},
	}
	missingSigners = []signer{
		{name: "without webhook-signature", drop: []string{"webhook-signature"}},
		{name: "without any webhook header", drop: []string{"webhook-signature", "webhook-id", "webhook-timestamp"}},
	}
	staleSigners = []signer{{name: "signed 10 minutes ago", age: staleBy}, {name: "signed 10 minutes ahead", age: -staleBy}}
)

func (c *checker) badSignature(ctx context.Context) error     { return c.forge(ctx, badSigners...) }
func (c *checker) missingSignature(ctx context.Context) error { return c.forge(ctx, missingSigners...) }
func (c *checker) staleSignature(ctx context.Context) error   { return c.forge(ctx, staleSigners...) }

// callsToEachRoute returns calls that the wallet would take if they were sent as they are.
func (c *checker) callsToEachRoute(ctx context.Context) ([]call, error) {
	if !c.seamless() {
		return []call{c.newDebit(), c.newCredit(stake), {Request: c.firstDebit.request.Query()}}, nil
	}
	won, undone, err := c.placeTwoBets(ctx)
	return []call{
		c.newBet(stake), c.newCredit(stake), newWin(won, stake), newRollback(undone), c.newBalance(), {Request: won.Query()},
	}, err
}

func (c *checker) forge(ctx context.Context, signers ...signer) error {
	for _, s := range signers {
		calls, err := c.callsToEachRoute(ctx)
		if err != nil {
			return err
		}
		for i := range calls {
			calls[i].signer = s
		}
		if err := c.expectRefusal(ctx, calls...); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) wrongAction(ctx context.Context) error {
	calls, err := c.callsToEachRoute(ctx)
	if err != nil {
		return err
	}
	calls = slices.DeleteFunc(calls, func(what call) bool { return what.Action == merchant.Query || what.Action == merchant.Balance })
	// The call that takes money poses as a query, and those that give it as that call.
	for i := range calls {
		calls[i].says = calls[0].Action
	}
	calls[0].says = merchant.Query
	return c.expectRefusal(ctx, calls...)
}

// expectRefusal takes any debit first, while the account is empty and it can do no harm.
func (c *checker) expectRefusal(ctx context.Context, calls ...call) error {
	var suspects []exchange
	for _, what := range calls {
		x := c.probe(ctx, what)
		if x.loose().done() {
			c.fail(c.current, "A call that must be refused was answered with done.", x)
		}
		if what.Action == merchant.Credit || (what.Round != 0 && what.Action != merchant.Query) {
			suspects = append(suspects, x)
		}
		if (what.Action != merchant.Debit && what.Action != merchant.Bet) || !c.passed(QueryBefore) {
			continue
		}
		if asked := c.query(ctx, what.Request); asked.answer.Status == merchant.Done {
			c.fail(c.current, "A call that must be refused was booked.", x, asked)
			c.noteAccepted(what.Request)
		}
	}
	return c.expectNoDrift(ctx, "A call that must be refused", suspects...)
}

func (c *checker) severalSignatures(ctx context.Context) error {
	for _, s := range []signer{
		{name: "with a valid signature and then another key's", strangersAfter: true},
		{name: "with another key's signature and then a valid one", strangersBefore: true},
	} {
		credit := c.newCredit(stake)
		credit.signer = s
		if err := c.creditArrives(ctx, credit); err != nil {
			return err
		}
	}
	return nil
}
