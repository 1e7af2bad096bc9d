package bet

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/restore"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// A merchant's copy of the feed tells a restore what was done to each bet in the lost time, and its transfers how much of that reached it.

// readFeedCopy returns the operations that the merchant has read, bet by bet and in their order.
func readFeedCopy(p *restore.Player) (told map[ID][]FeedItem, given bool, _ error) {
	values, given := p.BetFeed()
	items := make([]FeedItem, len(values))
	for i, value := range values {
		if err := json.Unmarshal(value, &items[i]); err != nil {
			return nil, false, fmt.Errorf("read an item of the copy of /bet_feed: %w", err)
		}
	}
	slices.SortFunc(items, func(a, b FeedItem) int { return cmp.Compare(a.Number, b.Number) })
	told = map[ID][]FeedItem{}
	for _, item := range items {
		told[item.Bet] = append(told[item.Bet], item)
	}
	return told, given, nil
}

// merchantBooks says which operations of the lost time the merchant's books include.
type merchantBooks struct {
	*restore.Player
	// fromWins has those that took a debt from a seamless bet's /win, by id. They count only if that bet is
	// lost and its win booked: we make the backup's wins again, and dispute any other amount.
	fromWins map[string]bool
}

func readBooks(p *restore.Player, told map[ID][]FeedItem, known map[ID][]Record) merchantBooks {
	type win struct {
		at       time.Time
		keptBack money.Amount
		counts   bool
	}
	books, bets := merchantBooks{p, map[string]bool{}}, slices.Sorted(maps.Keys(told))
	var wins []win
	for _, id := range bets {
		end := roundEnd(known[id], told[id])
		for _, item := range told[id] {
			if won, booked := books.win(item); item.BetCall != "" && item.Kind == Settle && item.Number == end {
				wins = append(wins, win{item.At, item.Amount - won, booked && known[id] == nil})
			}
		}
	}
	for _, id := range bets {
		for _, item := range told[id] {
			// One that is held against its own bet's new return goes with that.
			if item.Kind != Recover || slices.ContainsFunc(told[id], func(other FeedItem) bool { return other.Kind == Settle && other.At.Equal(item.At) }) {
				continue
			}
			if i := slices.IndexFunc(wins, func(w win) bool { return w.at.Equal(item.At) && w.keptBack >= item.Amount }); i >= 0 {
				wins[i].keptBack -= item.Amount
				books.fromWins[item.ID] = wins[i].counts
			}
		}
	}
	return books
}

// win returns the amount of the /win of an item's bet, and whether it is seamless and the merchant has that.
func (m merchantBooks) win(item FeedItem) (money.Amount, bool) {
	if item.BetCall == "" {
		return 0, false
	}
	return m.Booked(cashier.EndingID(item.BetCall, cashier.Win))
}

func (m merchantBooks) include(item FeedItem) bool {
	if counts, fromWin := m.fromWins[item.ID]; fromWin {
		return counts
	}
	return m.PaidOut(item.At)
}

// roundEnd returns the number of the operation that a seamless bet's /win or /rollback carried, or 0.
func roundEnd(records []Record, told []FeedItem) int {
	var all []Operation
	for _, r := range records {
		all = append(all, r.Operation)
	}
	for _, item := range told {
		all = append(all, item.Operation)
	}
	if i := slices.IndexFunc(all, func(o Operation) bool { return o.Kind == Settle || o.Kind == Release }); i >= 0 {
		return all[i].Number
	}
	return 0
}

// cleared returns the change in a debt that no result and no wallet made.
func cleared(items []FeedItem) (change money.Amount) {
	for _, item := range items {
		if item.Kind == Collect || item.Kind == WriteOff || item.Kind == Reinstate {
			change += item.Debt
		}
	}
	return change
}
