package play

import (
	"time"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/slots/freeround"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// maxStartingBalance leaves room in a wallet for the largest win and the largest
// jackpot. It is fixed, because a limit that looked at the draw would pick outcomes.
const maxStartingBalance money.Amount = 7_000_000_000_000_000

// refusal returns why a spin starts no round, or a zero Refusal. It never looks at what was drawn.
func (s *playerState) refusal(spin protocol.Spin, t *command) (r protocol.Refusal) {
	switch {
	case s.earlier != nil && !s.earlier.isFrom(spin):
		r.Reason = protocol.ReasonConflict
	case s.earlier != nil:
		r.Reason = protocol.ReasonSettled
	case s.open != nil:
		r.Reason, r.Round, r.RevealedStep = protocol.ReasonRoundOpen, s.open.id, &s.open.revealed
	case s.session.frozen:
		r.Reason = protocol.ReasonFrozen
	case t.settings.Maintenance || !t.settings.Listed:
		r.Reason = protocol.ReasonMaintenance
	case spin.Grant != 0 && (s.named == nil || !s.named.HasRound(t.Game, s.wallet.Now)):
		r.Reason = protocol.ReasonNoFreeRound
	case t.unplayable != "":
		r.Reason = t.unplayable
	case spin.Grant != 0 && spin.Bet != freeround.BetIn(t.settings, s.named.Bet):
		r.Reason = protocol.ReasonInvalidBet
	case s.seedIsOutOfDate(t):
		r.Reason = protocol.ReasonSeedChanged
	case s.seamless != nil && s.seamless.Refusal(t.funding) != "":
		return walletRefusals[s.seamless.Refusal(t.funding)]
	case s.seamless == nil && s.wallet.Balance() < costOf(spin):
		r.Reason = protocol.ReasonInsufficientBalance
	case s.wallet.Balance() > maxStartingBalance:
		r.Reason, r.Limit = protocol.ReasonLimitReached, protocol.LimitBalance
	default:
		return s.marketRefusal(spin, t.settings.Market)
	}
	return r
}

// marketRefusal goes by the wallet's row, which is the same for every connection, session and game of a player.
func (s *playerState) marketRefusal(spin protocol.Spin, m catalog.Market) (r protocol.Refusal) {
	cost := costOf(spin)
	switch early := m.MinSpin() - s.wallet.SinceLastBet(); {
	case m.DailyLossLimit > 0 && cost > 0 && s.wallet.LostToday()+cost > m.DailyLossLimit:
		r.Reason, r.Limit = protocol.ReasonLimitReached, protocol.LimitDailyLoss
		r.DailyLoss = protocol.DailyLoss{Limit: m.DailyLossLimit, Left: max(0, m.DailyLossLimit-s.wallet.LostToday())}
	case m.NoAutoplay && spin.Auto:
		r.Reason = protocol.ReasonAutoplayOff
	case s.realityCheckIsDue(m) && !spin.RealityChecked:
		r.Reason, r.Session = protocol.ReasonRealityCheck, new(s.progress())
	case m.MinSpinMs > 0 && early > 0:
		r.Reason, r.RetryAfterMs = protocol.ReasonTooFast, (early + time.Millisecond - 1).Milliseconds()
	}
	return r
}

func (s *playerState) realityCheckIsDue(m catalog.Market) bool {
	return m.RealityCheckMinutes > 0 && s.wallet.Now.Sub(s.session.checked) >= m.RealityCheck()
}

func (s *playerState) progress() protocol.Session {
	return protocol.Session{
		Seconds: int64(max(0, s.wallet.Now.Sub(s.session.began)).Seconds()),
		Net:     s.wallet.PlayNet() - s.session.openingNet,
	}
}
