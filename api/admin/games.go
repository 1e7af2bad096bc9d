package admin

import (
	"context"
	"strconv"
	"time"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/books/report"
	"github.com/slotd/slotd/internal/slots/water"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

const maxChartHours = 90 * 24

type gameResponse struct {
	catalog.Game
	PaytableVersion int            `json:"paytableVersion"`
	StripsVersion   int            `json:"stripsVersion"`
	Defaults        catalog.Config `json:"defaults"`
	// OwnSettings is the merchants who do not share the defaults.
	OwnSettings []ids.Merchant          `json:"ownSettings"`
	Merchants   []catalog.MerchantState `json:"merchants"`
}

func (a *Admin) games(ctx context.Context, _ call) (games []gameResponse, _ error) {
	all, err := a.Catalog.GameIDs(ctx)
	if err != nil {
		return nil, err
	}
	for _, game := range all {
		s, err := a.Catalog.FreshSettings(ctx, 0, "", game)
		if err != nil {
			return nil, err
		}
		owners, err := a.Catalog.OwnSettings(ctx, game)
		if err != nil {
			return nil, err
		}
		states, err := a.Catalog.States(ctx, s.Game)
		if err != nil {
			return nil, err
		}
		games = append(games, gameResponse{s.Game, s.Math.PaytableVersion(), s.Math.StripsVersion(), s.Chosen, owners, states})
	}
	return games, nil
}

func (a *Admin) editGame(ctx context.Context, c call, e edit) (done, error) {
	return onceInForce(a.Catalog.EditGame(ctx, c.author(e.withReason), ids.Game(c.Param("game")), apply[catalog.Listing](e)))
}

func (a *Admin) setStopped(stopped bool) func(context.Context, call, withReason) (done, error) {
	return func(ctx context.Context, c call, r withReason) (done, error) {
		return onceInForce(a.Catalog.SetStopped(ctx, c.author(r), ids.Game(c.Param("game")), stopped))
	}
}

// scope reads the game and the merchant in the path. Merchant 0 is the game's defaults, and -1 nobody.
func scope(c call) (ids.Merchant, ids.Game) {
	merchant, ok := ids.Parse[ids.Merchant](c.Param("merchant"))
	if !ok && c.Param("merchant") != "0" {
		merchant = -1
	}
	return merchant, ids.Game(c.Param("game"))
}

type settingsResponse struct {
	// Chosen is what operators set, and InForce that within the bounds of the merchant's Market.
	Chosen  catalog.Config `json:"chosen"`
	InForce catalog.Config `json:"inForce"`
	Market  catalog.Market `json:"market"`
	// Currency is that of InForce, Market and Levels, which are the bet levels before the Market hides any.
	Currency string         `json:"currency"`
	Levels   []money.Amount `json:"levels"`
	// Shared says that these are the game's defaults.
	Shared  bool           `json:"shared"`
	Styles  []style        `json:"styles"`
	BetStep int64          `json:"betStep"`
	Rebate  catalog.Rebate `json:"rebate"`
	// Returns is what players get back in all, from each VIP level up.
	Returns []levelReturn `json:"returns"`
	// BetModes has all of the game's. One that the Market forbids has no levels.
	BetModes []betMode `json:"betModes,omitempty"`
}

type betMode struct {
	catalog.BetMode
	// Game is as that of a levelReturn.
	Game money.Rate `json:"game,omitzero"`
}

type style struct {
	Name string `json:"name"`
	catalog.Reach
	// Fixed is the stated RTP of the table that fixed mode uses.
	Fixed money.Rate `json:"fixed,omitzero"`
}

type levelReturn struct {
	VIPLevel int        `json:"vipLevel"`
	Game     money.Rate `json:"game"` // 0 if fixed mode's table states no RTP.
	Rebate   money.Rate `json:"rebate"`
	Total    money.Rate `json:"total"`
}

func (a *Admin) settings(ctx context.Context, c call) (*settingsResponse, error) {
	merchant, game := scope(c)
	s, err := a.Catalog.FreshSettings(ctx, merchant, c.Query("currency"), game)
	if err != nil {
		return nil, err
	}
	r := &settingsResponse{
		Chosen: s.Chosen, InForce: s.Config, Market: s.Market, Currency: s.Currency.Code, Levels: s.Levels(), Shared: s.Owner == 0,
		BetStep: s.Math.BetStep(), Rebate: s.Rebate, Returns: returns(s), BetModes: betModes(s),
	}
	for _, name := range s.Math.Styles() {
		r.Styles = append(r.Styles, style{name, catalog.ReachOf(s.Math, name, catalog.Water), catalog.ReachOf(s.Math, name, catalog.Fixed).Highest})
	}
	return r, nil
}

// gameReturn is what the rounds of a bet mode, or with "" of none, pay back in the long run.
func gameReturn(s *catalog.Settings, mode string, reach catalog.Reach) money.Rate {
	if s.Mode == catalog.Fixed {
		return reach.Highest
	}
	return s.AimIn(mode)
}

func betModes(s *catalog.Settings) (all []betMode) {
	for _, mode := range s.AllBetModes() {
		all = append(all, betMode{mode, gameReturn(s, mode.Name, mode.Reach)})
	}
	return all
}

func returns(s *catalog.Settings) (all []levelReturn) {
	game := gameReturn(s, "", s.Reach)
	add := func(level int) {
		all = append(all, levelReturn{level, game, s.RebateRate(level), game + s.RebateRate(level)})
	}
	add(0)
	for _, level := range s.Rebate.Levels {
		if level.VIPLevel > 0 {
			add(level.VIPLevel)
		}
	}
	return all
}

func (a *Admin) configure(ctx context.Context, c call, e edit) (warned, error) {
	merchant, game := scope(c)
	w, err := a.warnOfLevels(ctx, merchant, game, e)
	if err != nil {
		return warned{}, err
	}
	return w.edit(c, func() error {
		return a.Catalog.Configure(ctx, c.author(e.withReason), merchant, game, apply[catalog.Config](e))
	})
}

func (a *Admin) shareDefaults(ctx context.Context, c call, r withReason) (done, error) {
	merchant, game := scope(c)
	return onceInForce(a.Catalog.ShareDefaults(ctx, c.author(r), merchant, game))
}

type playResponse struct {
	report.Play
	// Water is the level that this merchant's rounds move, which others may share.
	Water     []water.Point `json:"water"`
	Threshold money.Amount  `json:"threshold"`
}

func (a *Admin) play(ctx context.Context, c call) (r playResponse, err error) {
	hours, err := strconv.Atoi(c.DefaultQuery("hours", "24"))
	if err != nil || hours < 1 || hours > maxChartHours {
		return r, refusal.Invalid.Errorf("hours must be 1 to %d", maxChartHours)
	}
	period := time.Duration(hours) * time.Hour
	merchant, game := scope(c)
	s, err := a.Catalog.FreshSettings(ctx, merchant, c.Query("currency"), game)
	if err != nil {
		return r, err
	}
	r.Threshold = s.Threshold().Amount()
	if r.Water, err = a.Water.Chart(ctx, water.Key{Owner: s.WaterOwner(), Game: game, Currency: s.Currency.Code}, period); err != nil {
		return r, err
	}
	r.Play, err = a.Reports.Play(ctx, report.GameCurrency{Game: game, Currency: s.Currency.Code}, merchant, period)
	return r, err
}
