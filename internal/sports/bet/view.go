package bet

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/offer"
)

// View is a bet as its player sees it.
type View struct {
	Summary
	Legs       []LegView   `json:"legs"`
	Operations []Operation `json:"operations"`
}

// LegView is one of its legs, with the names that it had when it was placed.
type LegView struct {
	Outcome   offer.OutcomeID `json:"outcomeId"`
	Event     offer.EventID   `json:"eventId"`
	Names     offer.Names     `json:"names"`
	AskedOdds odds.Odds       `json:"askedOdds"`
	Odds      odds.Odds       `json:"odds"`
	// Standing and Result are how its market stands now, which the bet may be a moment behind.
	Standing offer.Standing `json:"standing"`
	Result   *odds.Result   `json:"result,omitzero"`
}

// story is all that is stored of some bets, as of one moment.
type story struct {
	bets    []*bet
	claims  offer.ByMarket
	records map[ID][]Record
}

func readStory(ctx context.Context, r db.Reader, which []ID) (s story, err error) {
	if s.bets, err = readBets(ctx, r, which); err != nil {
		return s, err
	}
	if s.claims, err = readClaims(ctx, r, s.bets); err != nil {
		return s, err
	}
	s.records, err = readRecords(ctx, r, which)
	return s, err
}

func (s story) view(b *bet, lang string) View {
	v := View{Summary: b.Summary}
	for i, r := range b.judge(s.claims).rulings {
		l := b.legs[i]
		v.Legs = append(v.Legs, LegView{l.outcome, l.Event, l.NamesIn(lang), l.asked, l.odds, r.Standing, r.Result})
	}
	// Those that came after the bet was read would not match its state.
	for _, r := range s.records[b.ID][:b.Version] {
		v.Operations = append(v.Operations, r.Operation)
	}
	return v
}

// views returns bets, newest first.
func (bs *Bets) views(ctx context.Context, which []ID, lang string) (views []View, _ error) {
	s, err := readStory(ctx, bs.DB, which)
	if err != nil {
		return nil, err
	}
	for _, b := range slices.Backward(s.bets) {
		views = append(views, s.view(b, lang))
	}
	return views, nil
}

// page reads a column outside the index, for the reason that feature.Workflow.OtherColumn gives.
func (bs *Bets) page(ctx context.Context, before int64, where string, args ...any) (db.Page[ID], error) {
	page, err := db.PageBefore(ctx, bs.DB, before, func(id ID) int64 { return int64(id) }, func(id *ID) []any { return []any{id, new(int)} },
		`SELECT id, version FROM bet FORCE INDEX `+where+` id < ? ORDER BY id DESC LIMIT ?`, args...)
	if err != nil {
		return page, fmt.Errorf("list bets: %w", err)
	}
	return page, nil
}

// ViewPage is a page of a player's bets.
type ViewPage = db.Page[View]

// Filter picks some of a player's bets. The zero one picks all.
type Filter struct {
	// Open leaves out those that are settled or released.
	Open bool
	// ReqID picks the one that a slip made, if it made one.
	ReqID string
}

// OfPlayer returns a page of a player's bets.
func (bs *Bets) OfPlayer(ctx context.Context, player ids.Player, f Filter, before int64, lang string) (views ViewPage, _ error) {
	where, args := `(bet_player) WHERE uid = ? AND`, []any{player}
	if f.ReqID != "" {
		where, args = `(bet_request) WHERE uid = ? AND req_id = ? AND`, append(args, f.ReqID)
	} else if f.Open {
		where = `(bet_player_open) WHERE uid = ? AND is_open = TRUE AND`
	}
	page, err := bs.page(ctx, before, where, args...)
	if err != nil {
		return views, err
	}
	views.Next = page.Next
	views.Items, err = bs.views(ctx, page.Items, lang)
	return views, err
}
