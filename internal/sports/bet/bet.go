// Package bet takes a fixed-odds bet from its slip to its last correction, and moves all of its money.
//
// It is safe because the wallet's lock guards a bet; each operation has a number that MySQL accepts
// once, and is stored with its ledger entry; and settling only ever moves a bet to where its markets'
// results now put it, so it may be done again at any time.
package bet

import (
	"context"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/feature"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/sports/odds"
	"github.com/slotd/slotd/internal/sports/offer"
	"github.com/slotd/slotd/internal/tenant/catalog"
	"github.com/slotd/slotd/internal/tenant/merchant"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/walletcall"
)

const (
	// Game is the gameId under which merchants launch the book.
	Game ids.Game = "sports"
	// MaxLegs is the most selections that an accumulator has.
	MaxLegs = 20
	// rulesVersion is that of the rules in docs/operate/sports.md. A change to how bets settle needs a new one, and must keep the old.
	rulesVersion = 1
)

// Bets does that. Set its fields before use.
type Bets struct {
	DB      *db.DB
	Offer   *offer.Offer
	Cashier *cashier.Cashier
	Calls   *walletcall.Caller
	Hub     *centrifugo.Client
	Waker   feature.Waker
	Log     *zap.Logger
	// Provider is where new tickets go. Its URL is empty if there is none.
	Provider merchant.Wallet
}

// ID is a bet's number.
type ID int64

// Placement is the decision on a bet.
type Placement string

// The placements.
const (
	Pending  Placement = "pending"
	Accepted Placement = "accepted"
	Rejected Placement = "rejected"
)

// Funds is where its stake is. It leaves the wallet when it is reserved, so a cash-out never sends it.
type Funds string

// The places of a stake.
const (
	Reserved Funds = "reserved"
	Captured Funds = "captured"
	Released Funds = "released"
)

// Settlement is how far its result is.
type Settlement string

// The states of a settlement.
const (
	Awaiting          Settlement = "awaiting"
	Ready             Settlement = "ready" // The result is known, and its payment waits for money in transit.
	Applied           Settlement = "applied"
	CorrectionPending Settlement = "correction_pending" // One has been reversed, and the next is not known or not paid yet.
)

// Result sums a settlement up for people.
type Result string

// The results.
const (
	Won     Result = "won"
	Lost    Result = "lost"
	Void    Result = "void"
	Partial Result = "partial" // A half win, a half loss or a dead heat.
)

// OddsChange is what a player accepts of odds that differ from those on their slip.
type OddsChange string

// The choices.
const (
	NoChange   OddsChange = "none"
	HigherOdds OddsChange = "higher"
	AnyOdds    OddsChange = "any"
)

// Decider is who accepts a bet.
type Decider string

// The deciders.
const (
	Local    Decider = "local"
	Provider Decider = "provider"
)

// Summary is what a player, their merchant and staff all see of a bet.
type Summary struct {
	ID       ID           `json:"betId"`
	ReqID    string       `json:"reqId"`
	PlacedAt time.Time    `json:"placedAt"`
	Stake    money.Amount `json:"stake"`
	Currency string       `json:"currency"`
	// PossibleReturn is what it returns if every leg wins. It is at most MaxReturn.
	PossibleReturn money.Amount `json:"possibleReturn"`
	MaxReturn      money.Amount `json:"maxReturn"`
	OddsChange     OddsChange   `json:"oddsChange"`
	RulesVersion   int          `json:"rulesVersion"`

	Placement  Placement  `json:"placement"`
	Funds      Funds      `json:"funds"`
	Settlement Settlement `json:"settlement"`
	// Version is the number of its last operation.
	Version     int    `json:"version"`
	RejectedFor Reason `json:"rejectedFor,omitzero"`
	// Result and Returned are those of the settlement that is applied, or that waits to be paid.
	Result   Result       `json:"result,omitzero"`
	Returned money.Amount `json:"returned"`
	// Debt is what corrections could not take back, and is still owed.
	Debt money.Amount `json:"debt"`
}

// bet is a row with its legs.
type bet struct {
	Summary
	ticketID    string
	player      ids.Player
	merchant    ids.Merchant
	realm       catalog.Realm
	requestHash []byte
	decider     Decider
	settlements int // How many have been applied.
	settledBy   int // The operation that applied the one that stands, or 0.
	writtenOff  money.Amount
	betCall     ids.Transfer // Set if a seamless wallet paid its stake.
	legs        []leg

	deadline, dueAt, owedSince *time.Time
}

type leg struct {
	bet         ID
	market      offer.MarketID
	outcome     offer.OutcomeID
	asked, odds odds.Odds
	pricedBy    offer.MessageID
	repricedAt  *time.Time // Set if the end of a live delay gave it other odds.
	offer.Selection
}

const selectBet = `
	SELECT id, req_id, placed_at, stake, currency, possible_return, max_return, odds_change, rules_version,
		placement, funds, settlement, version, rejected_for, result, returned, debt,
		ticket_id, uid, merchant_id, realm, request_hash, decider, settlements, settled_by, written_off, IFNULL(bet_call, ''), deadline, due_at, owed_since
	FROM bet `

func betFields(b *bet) []any {
	return []any{
		&b.ID, &b.ReqID, &b.PlacedAt, &b.Stake, &b.Currency, &b.PossibleReturn, &b.MaxReturn, &b.OddsChange, &b.RulesVersion,
		&b.Placement, &b.Funds, &b.Settlement, &b.Version, &b.RejectedFor, &b.Result, &b.Returned, &b.Debt,
		&b.ticketID, &b.player, &b.merchant, &b.realm, &b.requestHash, &b.decider,
		&b.settlements, &b.settledBy, &b.writtenOff, &b.betCall, &b.deadline, &b.dueAt, &b.owedSince,
	}
}

// readBets returns those that exist, oldest first.
func readBets(ctx context.Context, r db.Reader, which []ID) (bets []*bet, _ error) {
	if len(which) == 0 {
		return nil, nil
	}
	list, args := db.List(which)
	byID := make(map[ID]*bet, len(which))
	err := db.Together(ctx, r,
		db.NewRead(betFields, func(b *bet) error { bets, byID[b.ID] = append(bets, b), b; return nil },
			selectBet+`FORCE INDEX (PRIMARY) WHERE id IN `+list+` ORDER BY id`, args...),
		db.NewRead(func(l *leg) []any {
			return []any{&l.bet, &l.market, &l.outcome, &l.asked, &l.odds, &l.pricedBy, &l.repricedAt, db.JSON(&l.Selection)}
		}, func(l *leg) error {
			if b := byID[l.bet]; b != nil {
				b.legs = append(b.legs, *l)
			}
			return nil
		}, `SELECT bet_id, market_id, outcome_id, asked_odds, odds, message_id, priced_at, selection FROM bet_leg FORCE INDEX (PRIMARY)
			WHERE bet_id IN `+list+` ORDER BY bet_id, leg`, args...))
	if err != nil {
		return nil, fmt.Errorf("read bets: %w", err)
	}
	return bets, nil
}

func readBet(ctx context.Context, r db.Reader, id ID) (*bet, error) {
	bets, err := readBets(ctx, r, []ID{id})
	if err != nil {
		return nil, err
	}
	if len(bets) == 0 {
		return nil, refusal.NotFound.Errorf("bet %d was %w", id, db.ErrMissing)
	}
	return bets[0], nil
}

func (b *bet) outcomes() (all []offer.OutcomeID) {
	for _, l := range b.legs {
		all = append(all, l.outcome)
	}
	return all
}

// liability is what the bet counts against the limit of each of its outcomes.
func (b *bet) liability() money.Amount {
	if b.Placement == Rejected || b.Settlement == Applied {
		return 0
	}
	return b.PossibleReturn - b.Stake
}
