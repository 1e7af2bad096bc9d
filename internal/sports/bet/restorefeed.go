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
	// setOff has, by id, as much of a return (positive) and of what then took it for another bet (negative) as cancel. No cash-out need follow those.
	setOff map[string]money.Amount
}

func readBooks(p *restore.Player, told map[ID][]FeedItem, known map[ID][]Record) merchantBooks {
	type win struct {
		at       time.Time
		keptBack money.Amount
		counts   bool
	}
	books, bets := merchantBooks{p, map[string]bool{}, map[string]money.Amount{}}, slices.Sorted(maps.Keys(told))
	var wins []win
	for _, id := range bets {
		end := roundEnd(known[id], told[id])
		for _, item := range told[id] {
			if won, booked := books.win(item); item.Kind == Settle && item.Number == end {
				wins = append(wins, win{item.At, item.Amount - won, booked && known[id] == nil})
			}
		}
	}
	for _, id := range bets {
		for _, item := range told[id] {
			// One that is held against its own bet's new return goes with that.
			if item.Kind != Recover || slices.ContainsFunc(told[id], func(other FeedItem) bool { return other.isReturn() && other.At.Equal(item.At) }) {
				continue
			}
			if i := slices.IndexFunc(wins, func(w win) bool { return w.at.Equal(item.At) && w.keptBack >= item.Amount }); i >= 0 {
				wins[i].keptBack -= item.Amount
				books.fromWins[item.ID] = wins[i].counts
			}
		}
	}
	books.setOffReturns(bets, told, known)
	return books
}

func (item FeedItem) isReturn() bool { return item.Kind == Settle && item.Wallet > 0 }

// setOffReturns pairs the returns that no transfer shows with what took them to make good a payment of the lost time.
// What made good a payment of the backup is left void, with its return, since we will ask for that again.
func (m merchantBooks) setOffReturns(bets []ID, told map[ID][]FeedItem, known map[ID][]Record) {
	var returns, takings []FeedItem
	had := map[ID]money.Amount{} // What each bet gave its player in the lost time, on balance.
	for _, id := range bets {
		if known[id] == nil && !m.stakeIsGone(told[id]) {
			continue
		}
		end := roundEnd(known[id], told[id])
		for _, item := range told[id] {
			_, fromWin := m.fromWins[item.ID]
			weMakeItAgain := item.Number == end && known[id] != nil
			if !m.lacks(known[id], item) || item.Kind == Reserve || weMakeItAgain {
				continue
			}
			switch {
			case item.Number == end, m.include(item):
				had[id] += item.Wallet
			case item.isReturn():
				returns = append(returns, item)
			case item.Wallet < 0 && !fromWin:
				takings = append(takings, item)
			}
		}
	}
	slices.SortStableFunc(takings, func(a, b FeedItem) int { return a.At.Compare(b.At) }) // A debt can pass from bet to bet.
	for _, taking := range takings {
		for _, paid := range returns {
			part := min(paid.Wallet-m.setOff[paid.ID], m.setOff[taking.ID]-taking.Wallet, had[taking.Bet])
			if part > 0 && !paid.At.After(taking.At) {
				m.setOff[paid.ID], had[paid.Bet] = m.setOff[paid.ID]+part, had[paid.Bet]+part
				m.setOff[taking.ID], had[taking.Bet] = m.setOff[taking.ID]-part, had[taking.Bet]-part
			}
		}
	}
}

// lacks reports whether an operation went with this restore.
func (m merchantBooks) lacks(records []Record, item FeedItem) bool {
	return m.IsLost(item.At) && !slices.ContainsFunc(records, func(r Record) bool { return r.Number == item.Number && r.At.Equal(item.At) })
}

// stakeIsGone is for a bet that only the feed has. Without its win, a seamless stake is refunded as stranded.
func (m merchantBooks) stakeIsGone(items []FeedItem) bool {
	first := items[0]
	if first.Kind != Reserve || !m.IsLost(first.At) {
		return false
	}
	if first.BetCall == "" {
		return m.include(first)
	}
	_, booked := m.win(first)
	return booked && roundEnd(nil, items) != 0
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

// moved returns what an operation did to the wallet, as far as the merchant's books include it.
func (m merchantBooks) moved(item FeedItem) money.Amount {
	if m.include(item) {
		return item.Wallet
	}
	return m.setOff[item.ID]
}

// roundEnd returns the number of the operation that a seamless bet's /win or /rollback carried, or 0, as for any other bet.
func roundEnd(records []Record, told []FeedItem) int {
	if len(told) == 0 || told[0].BetCall == "" {
		return 0
	}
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
