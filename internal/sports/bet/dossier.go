package bet

import (
	"context"
	"fmt"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/sports/uof"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// Listed is a bet in staff's lists.
type Listed struct {
	View
	Merchant    ids.Merchant `json:"merchantId"`
	Player      ids.Player   `json:"uid"`
	MerchantUID string       `json:"merchantUid"`
	// Test says that its merchant is a test one.
	Test bool `json:"test,omitzero"`
}

func (s story) listed(ctx context.Context, r db.Reader) (all []Listed, _ error) {
	names, err := merchantUIDs(ctx, r, s.bets)
	for _, b := range slices.Backward(s.bets) {
		all = append(all, Listed{s.view(b, uof.DefaultLang), b.merchant, b.player, names[b.player], b.realm == catalog.Test})
	}
	return all, err
}

func merchantUIDs(ctx context.Context, r db.Reader, bets []*bet) (map[ids.Player]string, error) {
	names, players := map[ids.Player]string{}, make([]ids.Player, len(bets))
	if len(bets) == 0 {
		return names, nil
	}
	for i, b := range bets {
		players[i] = b.player
	}
	list, args := db.List(players)
	err := db.Each(ctx, r, func(l *Listed) []any { return []any{&l.Player, &l.MerchantUID} }, func(l *Listed) error { names[l.Player] = l.MerchantUID; return nil },
		`SELECT uid, merchant_uid FROM player FORCE INDEX (PRIMARY) WHERE uid IN `+list, args...)
	if err != nil {
		return nil, fmt.Errorf("read the bets' players: %w", err)
	}
	return names, nil
}

// Search picks bets for staff by the first field that is set. The zero one picks all.
type Search struct {
	Bet      ID
	TicketID string
	Player   ids.Player
	InDebt   bool
}

// ListedPage is a page of bets.
type ListedPage = db.Page[Listed]

// List returns a page of bets.
func (bs *Bets) List(ctx context.Context, by Search, before int64) (listed ListedPage, _ error) {
	where, args := `(PRIMARY) WHERE`, []any(nil)
	switch {
	case by.Bet != 0:
		where, args = `(PRIMARY) WHERE id = ? AND`, []any{by.Bet}
	case by.TicketID != "":
		where, args = `(bet_ticket_once) WHERE ticket_id = ? AND`, []any{by.TicketID}
	case by.Player != 0:
		where, args = `(bet_player) WHERE uid = ? AND`, []any{by.Player}
	case by.InDebt:
		where = `(bet_debts) WHERE in_debt = TRUE AND`
	}
	page, err := bs.page(ctx, before, where, args...)
	if err != nil {
		return listed, err
	}
	s, err := readStory(ctx, bs.DB, page.Items)
	if err != nil {
		return listed, err
	}
	listed.Next = page.Next
	listed.Items, err = s.listed(ctx, bs.DB)
	return listed, err
}

// Dossier is all that explains a bet.
type Dossier struct {
	Listed
	TicketID   string       `json:"ticketId"`
	Decider    Decider      `json:"decider"`
	WrittenOff money.Amount `json:"writtenOff"`
	// Ticket is there if a provider decides it.
	Ticket *Ticket `json:"ticket,omitzero"`
	// Records are its operations, each with what it went by.
	Records []Record `json:"records"`
	// Sources has, for each leg, where its odds and its results came from. Messages are all that they name.
	Sources  []Source        `json:"sources"`
	Messages []offer.Message `json:"messages"`
	// Commands say who asked for what staff did among all that, why, and who approved it.
	Commands []Command `json:"commands"`
}

// Source is what the feed and staff have said of a leg's market.
type Source struct {
	Market   offer.MarketID  `json:"marketId"`
	Feed     offer.FeedIDs   `json:"feed"`
	PricedBy offer.MessageID `json:"pricedBy"`
	Claims   offer.Claims    `json:"claims"`
}

// Dossier returns a bet's, as of one moment.
func (bs *Bets) Dossier(ctx context.Context, id ID) (d Dossier, err error) {
	err = bs.DB.Snapshot(ctx, func(r db.Reader) error {
		s, err := readStory(ctx, r, []ID{id})
		if err != nil {
			return err
		}
		if len(s.bets) == 0 {
			return refusal.NotFound.Errorf("bet %d was not found", id)
		}
		listed, err := s.listed(ctx, r)
		if err != nil {
			return err
		}
		b := s.bets[0]
		d = Dossier{Listed: listed[0], TicketID: b.ticketID, Decider: b.decider, WrittenOff: b.writtenOff, Records: s.records[id]}
		if b.decider == Provider {
			if d.Ticket, err = readTicket(ctx, r, b); err != nil {
				return err
			}
		}
		var messages []offer.MessageID
		for _, l := range b.legs {
			d.Sources, messages = append(d.Sources, Source{l.market, l.Feed, l.pricedBy, s.claims[l.market]}), append(messages, l.pricedBy)
			for _, c := range s.claims[l.market] {
				messages = append(messages, c.Message)
			}
		}
		if d.Messages, err = offer.ReadMessages(ctx, r, messages); err != nil {
			return err
		}
		d.Commands, err = d.readCommands(ctx, r)
		return err
	})
	return d, err
}
