package restore

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/wallet/cashier"
)

// MaxFeedItems is the most that a FeedCopy holds.
const MaxFeedItems = 2_000_000

// FeedCopy is what a merchant has kept of our feeds. It tells what was paid inside a stay, which no transfer does, and what an export must have.
type FeedCopy struct {
	rounds     map[string]map[ids.Round]finishedRound
	operations map[string]map[string]jsontext.Value
	// transfers has when each finished that moved money.
	transfers map[ids.Transfer]time.Time
	items     int
}

// finishedRound is an item of the feed of rounds.
type finishedRound struct {
	ID        ids.Round    `json:"roundId"`
	Cost      money.Amount `json:"cost"`
	Win       money.Amount `json:"win"`
	StartedAt time.Time    `json:"startedAt"`
	SettledAt time.Time    `json:"settledAt"`
	BetCall   ids.Transfer `json:"bet_req_id"`
}

// feedItem has the fields that matter of an item of any feed, or of a page.
type feedItem struct {
	finishedRound
	Player     string            `json:"merchant_uid"`
	Operation  string            `json:"operationId"`
	Transfer   ids.Transfer      `json:"req_id"`
	Kind       string            `json:"kind"`
	Status     string            `json:"status"`
	Amount     money.Amount      `json:"amount"`
	FinishedAt time.Time         `json:"finishedAt"`
	Page       *[]jsontext.Value `json:"items"`
}

// Read adds a file of JSON values, each an item as its feed gave it, a list of those, or a whole page.
func (f *FeedCopy) Read(r io.Reader) error {
	in := jsontext.NewDecoder(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	for before := f.items; ; {
		err := f.readValue(in)
		if errors.Is(err, io.EOF) && f.items > before {
			return nil
		}
		if errors.Is(err, io.EOF) {
			return errors.New("it has no items")
		}
		if err != nil {
			return fmt.Errorf("after %d items: %w", f.items-before, err)
		}
	}
}

func (f *FeedCopy) readValue(in *jsontext.Decoder) error {
	if in.PeekKind() != '[' {
		value, err := in.ReadValue()
		if err != nil {
			return err
		}
		return f.add(value)
	}
	_, err := in.ReadToken()
	for err == nil && in.PeekKind() != ']' {
		err = f.readValue(in)
	}
	if err == nil {
		_, err = in.ReadToken()
	}
	return err
}

func (f *FeedCopy) add(value jsontext.Value) error {
	item, err := wire.Decode[feedItem](value)
	if err != nil {
		return fmt.Errorf("the next is not as slotd gave it: %w", err)
	}
	switch {
	case item.Page != nil:
		for _, one := range *item.Page {
			if err := f.add(one); err != nil {
				return err
			}
		}
		return nil
	case item.Player != "" && item.Operation != "":
		f.operations = put(f.operations, item.Player, item.Operation, value.Clone())
	case item.Player != "" && item.ID != 0 && !item.SettledAt.IsZero():
		f.rounds = put(f.rounds, item.Player, item.ID, item.finishedRound)
	case item.Transfer != "" && !item.FinishedAt.IsZero():
		if f.transfers == nil {
			f.transfers = map[ids.Transfer]time.Time{}
		}
		if item.Status == string(cashier.TransferDone) && item.Amount > 0 && item.Kind != string(cashier.Rollback) {
			f.transfers[item.Transfer] = item.FinishedAt
		}
	default:
		return errors.New("the next is not an item of /round_feed, /transfer_feed or /bet_feed")
	}
	if f.items++; f.items > MaxFeedItems {
		return fmt.Errorf("there are over %d items: leave out those from before the backup", MaxFeedItems)
	}
	return nil
}

func put[K comparable, V any](all map[string]map[K]V, player string, id K, item V) map[string]map[K]V {
	if all == nil {
		all = map[string]map[K]V{}
	}
	if all[player] == nil {
		all[player] = map[K]V{}
	}
	all[player][id] = item
	return all
}
