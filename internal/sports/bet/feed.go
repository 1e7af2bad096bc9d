package bet

import (
	"context"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/ledger/outbox"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/sports/uof"
)

const feedTopic outbox.Topic = "bets"

// FeedItem is an operation, as its merchant sees it.
type FeedItem struct {
	ID          string `json:"operationId"`
	Bet         ID     `json:"betId"`
	MerchantUID string `json:"merchant_uid"`
	Operation
	Stake       money.Amount `json:"stake"`
	Currency    string       `json:"currency"`
	RejectedFor Reason       `json:"rejectedFor,omitzero"`
	// BetCall is the call by which a seamless wallet paid the stake.
	BetCall ids.Transfer `json:"bet_req_id,omitzero"`
	// Terms come with the capture, which makes them final. So an item reads the same whenever it is read.
	Terms *AcceptedTerms `json:"terms,omitzero"`
}

// AcceptedTerms are those of an accepted bet.
type AcceptedTerms struct {
	PossibleReturn money.Amount `json:"possibleReturn"`
	RulesVersion   int          `json:"rulesVersion"`
	Legs           []FeedLeg    `json:"legs"`
}

// FeedLeg is one of its legs.
type FeedLeg struct {
	Names offer.Names   `json:"names"`
	Feed  offer.FeedIDs `json:"feed"`
	Odds  odds.Odds     `json:"odds"`
}

// Feed reads a merchant's feed of operations. Those of one bet are in their order.
func (bs *Bets) Feed(ctx context.Context, merchant ids.Merchant, cursor int64, limit int) (feed report.Feed[FeedItem], _ error) {
	records, err := report.ReadFeed(ctx, bs.DB, merchant, feedTopic, cursor, limit, recordFields, `
		SELECT `+recordColumns+` FROM feed f STRAIGHT_JOIN bet_operation o FORCE INDEX (PRIMARY)
			ON o.bet_id = CAST(SUBSTRING_INDEX(f.item_id, '.', 1) AS SIGNED) AND o.number = CAST(SUBSTRING_INDEX(f.item_id, '.', -1) AS SIGNED)`)
	if err != nil {
		return feed, err
	}
	feed.Cursor, feed.More = records.Cursor, records.More
	feed.Items, err = feedItems(ctx, bs.DB, records.Items)
	return feed, err
}

func feedItems(ctx context.Context, r db.Reader, records []Record) (items []FeedItem, _ error) {
	which, byID := make([]ID, len(records)), map[ID]*bet{}
	for i, record := range records {
		which[i] = record.bet
	}
	bets, err := readBets(ctx, r, which)
	if err != nil {
		return nil, err
	}
	for _, b := range bets {
		byID[b.ID] = b
	}
	names, err := merchantUIDs(ctx, r, bets)
	for _, record := range records {
		b := byID[record.bet]
		item := FeedItem{ID: record.id(), Bet: b.ID, MerchantUID: names[b.player], Operation: record.Operation, Stake: b.Stake, Currency: b.Currency, BetCall: b.betCall}
		switch record.Kind {
		case Reject:
			item.RejectedFor = b.RejectedFor
		case Capture:
			item.Terms = &AcceptedTerms{PossibleReturn: b.PossibleReturn, RulesVersion: b.RulesVersion}
			for _, l := range b.legs {
				item.Terms.Legs = append(item.Terms.Legs, FeedLeg{l.NamesIn(uof.DefaultLang), l.Feed, l.odds})
			}
		}
		items = append(items, item)
	}
	return items, err
}
