package tournament

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/promo"
)

const (
	// topSize is how many places players see.
	topSize = 10
	// finishedShown is how many of the last day's finished tournaments they see, besides those that they took part in.
	finishedShown = 3
)

// Tournament is a Plan, with its real window, and how it stands.
type Tournament struct {
	ID ID `json:"tournamentId"`
	Plan
	Status   Status `json:"status"`
	Entrants int64  `json:"entrants"`
}

// Standings is a tournament and its leaders.
type Standings struct {
	Tournament
	Top  []Place `json:"top"`
	Mine *Mine   `json:"mine,omitzero"`
}

// Place is one line of a ranking.
type Place struct {
	Place int `json:"place"`
	promo.Who
	// Score is a promo.Multiple, or a count of events.
	Score int64 `json:"score"`
	// Prize is what the place would win, or has won.
	Prize money.Amount `json:"prize"`
	Paid  bool         `json:"paid,omitzero"`
}

// Mine is how the player who looks is doing.
type Mine struct {
	// Place is zero without a score, and below the top while the live ranking is being rebuilt.
	Place int   `json:"place"`
	Score int64 `json:"score"`
	// Counted is how many rounds their sum has, or how many events.
	Counted int          `json:"counted"`
	Prize   money.Amount `json:"prize"`
	Paid    bool         `json:"paid,omitzero"`
}

func (t *row) public() Tournament {
	plan := t.plan
	plan.Currency, plan.StartsAt, plan.EndsAt = t.window.Currency, t.window.From, t.window.To
	return Tournament{t.id, plan, t.phase(), t.entrants}
}

// Page is a page of tournaments.
type Page = db.Page[Tournament]

// List returns a page of all merchants' tournaments, newest first.
func (ts *Tournaments) List(ctx context.Context, before int64) (page Page, err error) {
	rows, err := db.PageBefore(ctx, ts.DB, before, func(t row) int64 { return int64(t.id) }, rowFields, selectRow+`WHERE id < ? ORDER BY id DESC LIMIT ?`)
	if err != nil {
		return page, fmt.Errorf("list tournaments: %w", err)
	}
	page.Next = rows.Next
	for _, t := range rows.Items {
		page.Items = append(page.Items, t.public())
	}
	return page, nil
}

// AnyCurrency is the one for which a merchant asks.
const AnyCurrency = ""

// Shown returns a merchant's unfinished tournaments in a currency, newest first. Of those that finished
// within a day it adds the last few of each currency to do so, and the latest in which the viewer took part.
func (ts *Tournaments) Shown(ctx context.Context, merchant ids.Merchant, currency string, viewer promo.Viewer) (all []Standings, _ error) {
	rows, err := recent(ctx, ts.DB, merchant, currency)
	if err != nil {
		return nil, err
	}
	// By when they finished: a long tournament is older than the short ones that ended before it.
	finished := slices.DeleteFunc(slices.Clone(rows), func(t *row) bool { return !t.over() })
	slices.SortStableFunc(finished, func(a, b *row) int { return b.shownUntil.Compare(a.shownUntil) })
	seen := map[string]int{}
	earlier := slices.DeleteFunc(finished, func(t *row) bool {
		seen[t.window.Currency]++
		return seen[t.window.Currency] <= finishedShown
	})
	own, err := enteredBy(ctx, ts.DB, viewer.Player, earlier)
	if err != nil {
		return nil, err
	}
	for _, t := range rows {
		if slices.Contains(earlier, t) && !slices.Contains(own[:min(ownShown, len(own))], t) {
			continue
		}
		s, err := ts.standings(ctx, t, viewer, topSize)
		if err != nil {
			return nil, err
		}
		all = append(all, s)
	}
	return all, nil
}

// ownShown bounds the tournaments that a player sees only because they took part.
const ownShown = 10

// enteredBy returns those of some tournaments in which a player has scored or played.
func enteredBy(ctx context.Context, r db.Reader, player ids.Player, among []*row) ([]*row, error) {
	if player == 0 || len(among) == 0 {
		return nil, nil
	}
	all := make([]ID, len(among))
	for i, t := range among {
		all[i] = t.id
	}
	list, args := db.List(all)
	entered, err := db.All(ctx, r, db.Value[ID], `SELECT tournament_id FROM tournament_entry FORCE INDEX (PRIMARY)
		WHERE tournament_id IN `+list+` AND uid = ? AND (score > 0 OR counted > 0)`, append(args, player)...)
	if err != nil {
		return nil, fmt.Errorf("read the entries of player %d: %w", player, err)
	}
	return slices.DeleteFunc(slices.Clone(among), func(t *row) bool { return !slices.Contains(entered, t.id) }), nil
}

// AnyMerchant is the owner for whom staff ask.
const AnyMerchant ids.Merchant = 0

// Results returns one of a merchant's tournaments, however old, with every place that has a prize. It is not for players.
func (ts *Tournaments) Results(ctx context.Context, id ID, owner ids.Merchant) (Standings, error) {
	t, err := find(ctx, ts.DB, id, "")
	if err != nil {
		return Standings{}, err
	}
	if owner != AnyMerchant && owner != t.window.Merchant {
		return Standings{}, errNoTournament(id)
	}
	return ts.standings(ctx, t, promo.Viewer{Privileged: true}, max(topSize, t.plan.places()))
}

func (ts *Tournaments) standings(ctx context.Context, t *row, viewer promo.Viewer, n int) (s Standings, err error) {
	s.Tournament = t.public()
	leaders, place, isLive := ts.live(ctx, t, viewer.Player, n)
	if !isLive || t.over() {
		if leaders, err = t.leaders(ctx, ts.DB, n); err != nil {
			return s, err
		}
	}
	who, err := lookUp(ctx, ts.DB, leaders)
	if err != nil {
		return s, err
	}
	prizes, err := t.prizes(ctx, ts.DB)
	if err != nil {
		return s, err
	}
	for i, e := range leaders {
		s.Top = append(s.Top, Place{i + 1, viewer.Sees(who[e.player]), e.score, t.prizeAt(i + 1), prizes[e.player].paid})
	}
	if viewer.Player == 0 {
		return s, nil
	}
	if i := slices.IndexFunc(leaders, func(e entry) bool { return e.player == viewer.Player }); i >= 0 {
		place = i + 1
	}
	entries, err := t.entries(ctx, ts.DB, viewer.Player)
	e, won := entries[viewer.Player], prizes[viewer.Player]
	s.Mine = &Mine{Place: place, Score: e.score, Counted: e.counted, Prize: t.prizeAt(place)}
	if t.status == Settled { // The live ranking may be a moment behind the result.
		s.Mine.Prize, s.Mine.Paid = t.prizeAt(won.place), won.paid
		if won.place > 0 {
			s.Mine.Place = won.place
		}
	}
	return s, err
}

func (t *row) prizeAt(place int) money.Amount {
	if t.status == Cancelled {
		return 0
	}
	return t.plan.PrizeAt(place)
}

type prize struct {
	player ids.Player
	place  int
	paid   bool
}

func (t *row) prizes(ctx context.Context, r db.Reader) (map[ids.Player]prize, error) {
	prizes := map[ids.Player]prize{}
	if t.status != Settled {
		return prizes, nil
	}
	err := db.Each(ctx, r, func(p *prize) []any { return []any{&p.player, &p.place, &p.paid} },
		func(p *prize) error { prizes[p.player] = *p; return nil }, `
		SELECT z.uid, z.place, p.paid_at IS NOT NULL
		FROM tournament_prize z FORCE INDEX (PRIMARY) STRAIGHT_JOIN payment p FORCE INDEX (payment_once) USING (payment_key)
		WHERE z.tournament_id = ?`, t.id)
	if err != nil {
		return nil, fmt.Errorf("read the prizes of tournament %d: %w", t.id, err)
	}
	return prizes, nil
}

func lookUp(ctx context.Context, r db.Reader, entries []entry) (map[ids.Player]promo.Who, error) {
	players := make([]ids.Player, len(entries))
	for i, e := range entries {
		players[i] = e.player
	}
	return promo.LookUp(ctx, r, players)
}
