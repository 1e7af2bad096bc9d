package lobby

import (
	"context"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/internal/catalog"
	"github.com/slotd/slotd/internal/money"
)

// gameMath is the half of a game's math that players see. The strips are the other.
type gameMath struct {
	Paytable jsontext.Value `json:"paytable"`
	Paylines [][]int        `json:"paylines"`
}

func describeMath(math *engine.Game) gameMath {
	paytable, _ := math.CanonicalJSON()
	return gameMath{paytable, math.Paylines()}
}

type rulesResponse struct {
	gameMath
	Name                string         `json:"name"`
	Currency            string         `json:"currency"`
	BetLevels           []money.Amount `json:"betLevels"`
	JackpotSeed         money.Amount   `json:"jackpotSeed"`
	RTP                 rtp            `json:"rtp"`
	RoundTimeoutSeconds float64        `json:"roundTimeoutSeconds"`

	WSURL     string `json:"wsUrl"`
	ReturnURL string `json:"returnUrl,omitzero"`
	Nickname  string `json:"nickname"`
	Lang      string `json:"lang"`
}

// rtp has a range only if the strips state the RTP of every table that can be drawn from.
type rtp struct {
	Mode    catalog.Mode `json:"mode"`
	Target  money.Rate   `json:"target,omitzero"`
	Lowest  money.Rate   `json:"lowest,omitzero"`
	Highest money.Rate   `json:"highest,omitzero"`
}

// rules is all that the page needs before it connects. It answers an expired
// token too, so that the page can say so in the player's language, and send them back.
func (l *Lobby) rules(ctx context.Context, v visitor) (*rulesResponse, error) {
	s, err := l.Catalog.Settings(ctx, v.Merchant, v.Game)
	if err != nil {
		return nil, err
	}
	rules := &rulesResponse{
		gameMath: describeMath(s.Math), Name: s.Name, Currency: l.Currency, BetLevels: s.BetLevels, JackpotSeed: s.JackpotSeed,
		RTP: describeRTP(s), RoundTimeoutSeconds: l.RoundTimeout.Seconds(), WSURL: l.WSURL, ReturnURL: v.ReturnURL, Lang: v.player.Lang,
	}
	if !v.expired {
		rules.Nickname = v.player.Nickname
	}
	return rules, nil
}

func describeRTP(s *catalog.Settings) rtp {
	described, tiers := rtp{Mode: s.Mode}, []engine.Tier{engine.Mid}
	if s.Mode == catalog.Water {
		described.Target, tiers = s.Target, []engine.Tier{engine.Low, engine.Mid, engine.High}
	}
	var stated []money.Rate
	for _, tier := range tiers {
		table, ok := s.Math.TableFor(s.Style, tier)
		if !ok {
			return described
		}
		rate, ok := table.StatedRTP()
		if !ok {
			return described
		}
		stated = append(stated, money.Rate(rate))
	}
	described.Lowest, described.Highest = slices.Min(stated), slices.Max(stated)
	return described
}
