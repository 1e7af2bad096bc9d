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
	// setOff has what each bet gave (positive) or took (negative) with no cash-out after it, as far as those cancel.
	setOff map[ID]money.Amount
}

func readBooks(p *restore.Player, told map[ID][]FeedItem, known map[ID][]Record) merchantBooks {
	type win struct {
		at       time.Time
		keptBack money.Amount
		counts   bool
	}
	books, bets := merchantBooks{p, map[string]bool{}, map[ID]money.Amount{}}, slices.Sorted(maps.Keys(told))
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

// setOffReturns cancels what some bets have left in the wallet against what others have taken back of their payments in the lost time.
// What was taken back of a payment that the backup has is left void, since we will ask for that again.
func (m merchantBooks) setOffReturns(bets []ID, told map[ID][]FeedItem, known map[ID][]Record) {
	// Each bet's net of the lost time, without its stake: paidOut as far as the merchant's books include it, and left beyond that.
	paidOut, left := map[ID]money.Amount{}, map[ID]money.Amount{}
	for _, id := range bets {
		if known[id] == nil && !m.stakeIsGone(told[id]) {
			continue
		}
		end := roundEnd(known[id], told[id])
		for _, item := range told[id] {
			_, fromWin := m.fromWins[item.ID]
			weMakeItAgain := item.Number == end && known[id] != nil
			switch {
			case !m.weLack(known[id], item), item.Kind == Reserve, weMakeItAgain:
			case item.Number == end, m.include(item):
				paidOut[id] += item.Wallet
			case !fromWin:
				left[id] += item.Wallet
			}
		}
	}
	givers := slices.DeleteFunc(slices.Clone(bets), func(id ID) bool { return left[id] <= 0 })
	for _, taker := range bets {
		takenBack := max(min(-left[taker], paidOut[taker]), 0)
		for _, giver := range givers {
			part := min(left[giver]-m.setOff[giver], takenBack)
			m.setOff[giver] += part
			m.setOff[taker] -= part
			takenBack -= part
		}
	}
}

// weLack reports whether an operation went with this restore.
func (m merchantBooks) weLack(records []Record, item FeedItem) bool {
	return m.IsLost(item.At) && !slices.ContainsFunc(records, func(r Record) bool { return r.Number == item.Number && r.At.Equal(item.At) })
}

// stakeIsGone reports whether a bet that only the feed has was paid for, for good. Otherwise its stake is refunded with its stay or, if seamless, as stranded.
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

// include reports whether the merchant's books have what an operation did to the wallet.
func (m merchantBooks) include(item FeedItem) bool {
	if counts, fromWin := m.fromWins[item.ID]; fromWin {
		return counts
	}
	return m.PaidOut(item.At)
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

// total adds up one measure of some feed items or records.
func total[T interface{ operation() Operation }](items []T, measure func(Operation) money.Amount) (sum money.Amount) {
	for _, item := range items {
		sum += measure(item.operation())
	}
	return sum
}

func (o Operation) operation() Operation { return o }

// cleared returns how much debt it ended with no result and no wallet. A reinstatement's is negative.
func (o Operation) cleared() money.Amount {
	if o.Kind == Collect || o.Kind == WriteOff || o.Kind == Reinstate {
		return -o.Debt
	}
	return 0
}

// collected returns the part of that which the player paid the merchant.
func (o Operation) collected() money.Amount {
	if o.Kind == Collect {
		return o.Amount
	}
	return 0
}
