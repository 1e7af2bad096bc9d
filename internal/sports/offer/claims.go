package offer

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/uof"
)

// ByMarket has the claims of some markets.
type ByMarket map[MarketID]Claims

// Read fills it in for one or more markets, when it is sent.
func (all ByMarket) Read(markets []MarketID) db.Read {
	type row struct {
		market MarketID
		Claim
	}
	list, args := db.List(markets)
	return db.NewRead(func(r *row) []any { return []any{&r.market, db.JSON(&r.Claim)} },
		func(r *row) error { all[r.market] = append(all[r.market], r.Claim); return nil },
		`SELECT market_id, claim FROM sport_claim FORCE INDEX (PRIMARY) WHERE market_id IN `+list+` ORDER BY market_id, message_id`, args...)
}

// applyClaims adds what a message says to each market's claims, and leaves the bets to the event's workflow.
func (o *Offer) applyClaims(ctx context.Context, tx *db.Tx, m *message) error {
	all, err := m.markets(ctx, tx)
	if err != nil || len(m.Markets) == 0 {
		return err
	}
	markets := make([]MarketID, len(m.Markets))
	for i, said := range m.Markets {
		markets[i] = all[said.MarketKey].id
	}
	earlier, settings := ByMarket{}, Settings{}
	if err := db.Together(ctx, tx, earlier.Read(markets), settings.read("")); err != nil {
		return fmt.Errorf("read the markets' claims: %w", err)
	}
	for _, said := range m.Markets {
		k, c := all[said.MarketKey], m.claim(said, settings)
		tx.Insert(`sport_claim (market_id, message_id, claim)`, k.id, m.id, db.JSON(&c))
		k.disputed = append(earlier[k.id], c).disputed()
		k.close(m, c)
		k.save(tx)
	}
	return o.markUnsettled(ctx, tx, m, markets)
}

func (m *message) claim(said uof.Market, s Settings) Claim {
	c := Claim{Message: m.id, Kind: m.Kind, Producer: m.Producer, Stamp: m.Timestamp, From: m.From, Until: m.Until}
	if m.Kind == uof.Settlement {
		c.Results, c.Confirmed, c.Pays = map[string]odds.Result{}, m.Confirmed, m.Confirmed || s.PayLiveResults
	}
	for _, outcome := range said.Outcomes {
		if m.Kind == uof.SettlementRollback {
			c.Outcomes = append(c.Outcomes, outcome.ID)
		} else if m.Kind == uof.Settlement && outcome.Result != nil {
			c.Results[outcome.ID] = *outcome.Result
		}
	}
	return c
}

// close takes a market off the offer. A rollback does not put it back, since its odds are old: an odds change does.
func (k *market) close(m *message, c Claim) {
	if !k.stamps.advance(m) {
		return
	}
	switch {
	case len(c.Results) > 0:
		k.status = uof.Settled
	case c.Kind == uof.Cancel && c.Until == 0:
		k.status = uof.Cancelled
	case c.Kind == uof.SettlementRollback && k.status == uof.Settled, c.Kind == uof.CancelRollback && k.status == uof.Cancelled:
		k.status = uof.Inactive
	}
}

// Dispute is a market on which confirmed results disagree.
type Dispute struct {
	Event      EventID  `json:"eventId"`
	EventName  string   `json:"event"`
	Market     MarketID `json:"marketId"`
	MarketName string   `json:"market"`
}

// maxDisputes is the most that Disputes returns.
const maxDisputes = 100

// Disputes returns the oldest markets that wait for a person.
func (o *Offer) Disputes(ctx context.Context) (disputes []Dispute, _ error) {
	markets, err := db.All(ctx, o.DB, db.Value[MarketID],
		`SELECT id FROM sport_market FORCE INDEX (sport_market_disputed) WHERE disputed = TRUE ORDER BY id LIMIT ?`, maxDisputes)
	if err != nil {
		return nil, fmt.Errorf("find disputed markets: %w", err)
	}
	s, err := load(ctx, o.DB, nil, markets, "")
	for _, k := range slices.SortedFunc(s.allMarkets(), byID) {
		disputes = append(disputes, Dispute{k.event, s.events[k.event].title(uof.DefaultLang), k.id, s.label(k, uof.DefaultLang).market})
	}
	return disputes, err
}
