package catalog

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/base/wire"
	"github.com/slotd/slotd/internal/ledger/jackpot"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// CurrencyDraft is CurrencyTerms as people state them.
type CurrencyDraft struct {
	Decimals *int `json:"decimals"`
	// PlaysAs is a money.Ratio. Empty keeps the scale.
	PlaysAs string `json:"playsAs"`
}

// DescribedCurrency is one as staff are shown it.
type DescribedCurrency struct {
	Currency
	PlaysAs       string       `json:"playsAs"`
	ApprovalLimit money.Amount `json:"approvalLimit"`
}

// Described takes the deployment's first currency, and the approval limit in that.
func (c Currency) Described(first Currency, approvalLimit money.Amount) DescribedCurrency {
	return DescribedCurrency{c, c.ratio(first).Text(c.Scale), c.Scale.Of(approvalLimit)}
}

func (c Currency) ratio(first Currency) money.Ratio {
	if c.First { // It may be a draft, with other decimals than are stored.
		first = c
	}
	return money.Ratio{FirstDecimals: first.Decimals, Decimals: c.Decimals}
}

// Text writes an amount for a person, such as "12.50 EUR".
func (c Currency) Text(amount money.Amount) string { return amount.Major(c.Decimals) + " " + c.Code }

// Drafted returns a currency, new or not, as a draft would leave it, and the terms that make it so. It stores nothing.
func (c *Catalog) Drafted(ctx context.Context, code string, draft CurrencyDraft) (after Currency, terms CurrencyTerms, err error) {
	all, err := c.Currencies(ctx)
	if err != nil {
		return after, terms, err
	}
	terms.Decimals = draft.Decimals
	// The decimals are settled first, since the scale is read by them.
	if i := slices.IndexFunc(all, func(known Currency) bool { return known.Code == code }); i >= 0 {
		after, err = all[i].edited(terms)
	} else if after, err = newCurrency(code, CurrencyTerms{draft.Decimals, new(money.Unscaled)}); err == nil && draft.PlaysAs == "" {
		err = wire.At("playsAs", fmt.Errorf("a new currency needs a scale: say how many %s one %s plays as", code, all[0].Code))
	}
	switch {
	case err != nil || draft.PlaysAs == "":
	case after.First:
		err = wire.At("playsAs", errors.New("the first currency is the measure of the others, so its scale cannot change"))
	default:
		after.Scale, err = after.ratio(all[0]).Parse(draft.PlaysAs, maxScale)
		terms.Scale, err = new(after.Scale), wire.At("playsAs", err)
	}
	return after, terms, refusal.Invalid.Wrap(err)
}

// AddDrafted is AddCurrency for a draft.
func (c *Catalog) AddDrafted(ctx context.Context, by auditlog.Author, code string, draft CurrencyDraft) error {
	if _, err := ReadCurrency(ctx, c.db, code); err == nil { // Or the draft would be judged as an edit.
		return refusal.Conflict.Wrap(wire.At("code", fmt.Errorf("the currency %s exists already", code)))
	}
	_, terms, err := c.Drafted(ctx, code, draft)
	if err != nil {
		return err
	}
	return c.AddCurrency(ctx, by, code, terms)
}

// GameSizes is a game's default settings in one currency.
type GameSizes struct {
	Game      ids.Game       `json:"gameId"`
	Name      string         `json:"name"`
	BetLevels []money.Amount `json:"betLevels"`
	// OwnLevels says that operators have set those for the currency, so that they follow no scale.
	OwnLevels bool `json:"ownLevels"`
	// JackpotSeed is nil for a game without a jackpot.
	JackpotSeed *money.Amount `json:"jackpotSeed,omitzero"`
}

// Sizes returns those of each listed game. The currency need not be stored.
func (c *Catalog) Sizes(ctx context.Context, currency Currency) (all []GameSizes, _ error) {
	games, err := c.GameIDs(ctx)
	if err != nil {
		return nil, err
	}
	for _, game := range games {
		s, err := c.Settings(ctx, 0, "", game)
		if err != nil {
			return nil, err
		}
		sizes := GameSizes{game, s.Name, s.Chosen.in(currency, s.Math).BetLevels, s.Chosen.CurrencyLevels[currency.Code] != nil, nil}
		if _, has := s.Jackpot(); has {
			sizes.JackpotSeed = new(currency.jackpotSeed(s.Game))
		}
		if s.Listed {
			all = append(all, sizes)
		}
	}
	return all, nil
}

// Levels returns the bet levels in the Currency, with those that the Market hides.
func (s *Settings) Levels() []money.Amount { return s.Chosen.in(s.Currency, s.Math).BetLevels }

// Rescaled returns the bets as they would be under another scale.
func (b Bets) Rescaled(scale money.Scale) Bets {
	b.Currency.Scale, b.games = scale, maps.Clone(b.games)
	for id, g := range b.games {
		g.levels = g.chosen.in(b.Currency, g.math).BetLevels
		b.games[id] = g
	}
	return b
}

// Shuts reports whether some game has a bet here, and none after a change.
func (b Bets) Shuts(after Bets) bool {
	for id := range b.games {
		if b.Largest(id) > 0 && after.Largest(id) == 0 {
			return true
		}
	}
	return false
}

// LargestJackpot returns the most that any game's live pool holds in a currency.
func (c *Catalog) LargestJackpot(ctx context.Context, currency string) (largest money.Amount, _ error) {
	games, err := c.GameIDs(ctx)
	if err != nil || len(games) == 0 {
		return 0, err
	}
	keys := make([]jackpot.Key, len(games))
	for i, game := range games {
		keys[i] = jackpot.Key{Game: game, Currency: currency}
	}
	pools, err := jackpot.Read(ctx, c.db, keys)
	if err != nil {
		return 0, err
	}
	for _, key := range keys {
		largest = max(largest, pools.Of(key).Amount())
	}
	return largest, nil
}
