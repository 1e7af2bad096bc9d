package offer

import (
	"context"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/uof"
)

// market is a row of sport_market.
type market struct {
	id    MarketID
	event EventID
	uof.MarketKey
	status         uof.Status
	producer       uof.Producer
	stamps         stamps
	held, disputed bool
	inPlay         bool // It was last priced after the start.
	limit          *money.Amount
}

const marketColumns = `m.id, m.event_id, m.market_type, m.specifiers, m.status, m.producer, m.stamps, m.held, m.disputed, m.liability_limit, m.in_play`

func marketFields(k *market) []any {
	return []any{&k.id, &k.event, &k.Type, &k.Specifiers, &k.status, &k.producer, db.JSON(&k.stamps), &k.held, &k.disputed, &k.limit, &k.inPlay}
}

// markets returns all of the event's, having added those that the message is the first to name.
func (m *message) markets(ctx context.Context, tx *db.Tx) (map[uof.MarketKey]*market, error) {
	all := map[uof.MarketKey]*market{}
	read := db.NewRead(marketFields, func(k *market) error { all[k.MarketKey] = k; return nil },
		`SELECT `+marketColumns+` FROM sport_market m FORCE INDEX (sport_market_in_event) WHERE event_id = ?`, m.event.id)
	if err := db.Together(ctx, tx, read); err != nil {
		return nil, err
	}
	added := slices.DeleteFunc(slices.Clone(m.Markets), func(said uof.Market) bool { return all[said.MarketKey] != nil })
	if len(added) == 0 {
		return all, nil
	}
	for _, said := range added {
		tx.Insert(`sport_market (event_id, market_type, specifiers, variant, status, producer, stamps)`,
			m.event.id, said.Type, said.Specifiers, said.Variant(), uof.Inactive, m.Producer, "{}")
	}
	return all, db.Together(ctx, tx, read)
}

func (k *market) save(tx *db.Tx) {
	tx.Write(`UPDATE sport_market SET status = ?, producer = ?, stamps = ?, held = ?, disputed = ?, in_play = ? WHERE id = ?`,
		k.status, k.producer, db.JSON(&k.stamps), k.held, k.disputed, k.inPlay, k.id)
}

func (m *message) applyOdds(ctx context.Context, tx *db.Tx) error {
	all, err := m.markets(ctx, tx)
	if err != nil {
		return err
	}
	m.applyState()
	var priced []uof.Market
	for _, said := range m.Markets {
		k := all[said.MarketKey]
		if !k.takeStatus(m, said) {
			continue
		}
		k.save(tx)
		if len(said.Outcomes) > 0 {
			priced = append(priced, said)
		}
	}
	if err := m.savePrices(ctx, tx, all, priced); err != nil {
		return err
	}
	if m.Producer != uof.Staff {
		m.noteProducer(tx) // Last, since all of the producer's events share its row.
	}
	return nil
}

// takeStatus reports whether an odds change holds for the market.
func (k *market) takeStatus(m *message, said uof.Market) bool {
	if !k.stamps.advance(m) {
		return false
	}
	if m.Producer == uof.Staff {
		k.held = said.Status != uof.Active
		if len(said.Outcomes) == 0 {
			return true // Without new odds, staff only hold or free it.
		}
		said.Status = uof.Active
	}
	if said.Status == uof.HandedOver && k.producer != m.Producer {
		return false // The other producer has it already.
	}
	if said.Status == uof.Active && m.Timestamp < m.event.stamps.Stop[m.Producer] {
		said.Status = uof.Suspended // A later bet_stop overtook it.
	}
	k.status, k.producer, k.inPlay = said.Status, m.Producer, m.event.started(m.now)
	return true
}

// outcome is a row of sport_outcome.
type outcome struct {
	id       OutcomeID
	market   MarketID
	feedID   string
	odds     odds.Odds
	active   bool
	pricedBy MessageID
}

func readOutcomes(markets []MarketID, visit func(*outcome) error) db.Read {
	list, args := db.List(markets)
	return db.NewRead(func(o *outcome) []any { return []any{&o.id, &o.market, &o.feedID, &o.odds, &o.active, &o.pricedBy} }, visit,
		`SELECT id, market_id, feed_id, odds, active, message_id FROM sport_outcome FORCE INDEX (sport_outcome_in_market) WHERE market_id IN `+list, args...)
}

// savePrices closes the outcomes that a market's list leaves out, since their odds no longer fit the rest.
func (m *message) savePrices(ctx context.Context, tx *db.Tx, all map[uof.MarketKey]*market, priced []uof.Market) error {
	if len(priced) == 0 {
		return nil
	}
	type key struct {
		market MarketID
		feedID string
	}
	var markets []MarketID
	for _, said := range priced {
		markets = append(markets, all[said.MarketKey].id)
	}
	stored := map[key]*outcome{}
	if err := db.Together(ctx, tx, readOutcomes(markets, func(o *outcome) error { stored[key{o.market, o.feedID}] = o; return nil })); err != nil {
		return err
	}
	for i, said := range priced {
		for _, now := range said.Outcomes {
			k, active := key{markets[i], now.ID}, now.Active && now.Odds > odds.One
			if before := stored[k]; before == nil || before.odds != now.Odds || before.active != active {
				tx.Upsert(`sport_outcome (market_id, feed_id, odds, active, message_id)`, `odds = new.odds, active = new.active, message_id = new.message_id`,
					k.market, now.ID, now.Odds, active, m.id)
			}
			delete(stored, k)
		}
	}
	for _, left := range stored {
		if left.active {
			tx.Write(`UPDATE sport_outcome SET active = FALSE WHERE id = ?`, left.id)
		}
	}
	return nil
}

func (m *message) applyStop(ctx context.Context, tx *db.Tx) error {
	all, err := m.markets(ctx, tx)
	if err != nil {
		return err
	}
	m.event.stamps.Stop.advance(m)
	var active []MarketID
	for _, k := range all {
		if k.status == uof.Active {
			active = append(active, k.id)
		}
	}
	described := descriptions{}
	if m.Groups != nil && len(active) > 0 {
		if err := db.Together(ctx, tx, described.read(active)); err != nil {
			return err
		}
	}
	for _, k := range all {
		// A market whose groups are not known is stopped too.
		groups := described.of(k.MarketKey, uof.DefaultLang).Groups
		spared := len(groups) > 0 && !slices.ContainsFunc(groups, func(g string) bool { return slices.Contains(m.Groups, g) })
		if k.status == uof.Active && !spared && k.stamps.advance(m) {
			k.status = m.StopStatus
			k.save(tx)
		}
	}
	return nil
}
