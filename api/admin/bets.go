package admin

import (
	"context"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/office"
	"github.com/slotd/slotd/internal/sports/bet"
	"github.com/slotd/slotd/workflows"
)

func (a *Admin) bets(ctx context.Context, c call) (page bet.ListedPage, _ error) {
	start, err := before[int64](c)
	if err != nil {
		return page, err
	}
	search := bet.Search{TicketID: queryText(c, "ticketId"), InDebt: c.Query("debt") == "true"}
	if search.Bet, err = queryID[bet.ID](c, "betId"); err != nil {
		return page, err
	}
	if search.Player, err = queryID[ids.Player](c, "uid"); err != nil {
		return page, err
	}
	return a.Bets.List(ctx, search, start)
}

// queryID returns 0 for one that is not given.
func queryID[T ~int64](c call, name string) (T, error) {
	n, ok := ids.Parse[T](c.Query(name))
	if !ok && c.Query(name) != "" {
		return 0, refusal.Invalid.Errorf("%s must be a positive integer", name)
	}
	return n, nil
}

type sportsAccount struct {
	Currency string       `json:"currency"`
	OpenBets int          `json:"openBets"`
	Reserved money.Amount `json:"reserved"`
	AtStake  money.Amount `json:"atStake"`
	Debt     *bet.Debt    `json:"debt,omitzero"`
}

func (a *Admin) sportsAccount(ctx context.Context, c call) (sportsAccount, error) {
	player, err := a.Catalog.Player(ctx, id[ids.Player](c))
	if err != nil {
		return sportsAccount{}, err
	}
	account, err := a.Bets.Account(ctx, player.ID)
	return sportsAccount{player.Currency, account.OpenBets, account.Reserved, account.AtStake, account.Debt}, err
}

// pendingBet has WorkflowURL if the Temporal UI's address is known.
type pendingBet struct {
	bet.Progress
	WorkflowURL string           `json:"workflowUrl,omitzero"`
	Requests    []office.Request `json:"requests"`
}

func (a *Admin) describePending(p bet.Progress, waiting map[subject][]office.Request) pendingBet {
	return pendingBet{p, a.WorkflowURL(workflows.DecideBetID(p.Bet)), waiting[subject{Bet: p.Bet}]}
}

func (a *Admin) lateBets(ctx context.Context, _ call) (described []pendingBet, _ error) {
	late, err := a.Bets.Late(ctx)
	if err != nil {
		return nil, err
	}
	waiting, err := a.waitingRequests(ctx)
	for _, p := range late {
		described = append(described, a.describePending(p, waiting))
	}
	return described, err
}

type betResponse struct {
	bet.Dossier
	Pending *pendingBet `json:"pending,omitzero"`
	// Requests wait for a second person.
	Requests []office.Request `json:"requests"`
}

func (a *Admin) bet(ctx context.Context, c call) (r betResponse, err error) {
	if r.Dossier, err = a.Bets.Dossier(ctx, id[bet.ID](c)); err != nil {
		return r, err
	}
	waiting, err := a.waitingRequests(ctx)
	if r.Requests = waiting[subject{Bet: r.ID}]; err != nil || r.Placement != bet.Pending {
		return r, err
	}
	progress, err := a.Bets.Progress(ctx, r.ID)
	r.Pending = new(a.describePending(progress, waiting))
	return r, err
}

func (a *Admin) retryBet(ctx context.Context, c call, r withReason) (done, error) {
	return done{}, a.Bets.Retry(ctx, c.author(r), id[bet.ID](c))
}

type decisionRequest struct {
	withKey
	Outcome bet.Placement `json:"outcome"`
}

func (a *Admin) resolveBet(ctx context.Context, c call, r decisionRequest) (office.Request, error) {
	ref, err := a.Bets.Ref(ctx, id[bet.ID](c))
	if err != nil {
		return office.Request{}, err
	}
	return a.Office.Ask(ctx, c.author(r.withReason), r.Key, &bet.Resolution{Ref: ref, Outcome: r.Outcome})
}

type debtRequest struct {
	withKey
	Kind   bet.Kind     `json:"kind"`
	Amount money.Amount `json:"amount"`
}

func (a *Admin) clearDebt(ctx context.Context, c call, r debtRequest) (office.Request, error) {
	ref, err := a.Bets.Ref(ctx, id[bet.ID](c))
	if err != nil {
		return office.Request{}, err
	}
	return a.Office.Ask(ctx, c.author(r.withReason), r.Key, &bet.Clearing{Ref: ref, Kind: r.Kind, Amount: r.Amount})
}
