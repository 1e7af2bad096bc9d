package protocol

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/fair"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
)

// Command is the data of a message that a client sends: Recover, Spin or Ack.
type Command interface {
	CommandCode() Code
}

// Recover asks where the player stands.
type Recover struct{}

// Spin starts a round. Sending it again with the same ReqID never starts another.
type Spin struct {
	ReqID string       `json:"reqId"`
	Bet   money.Amount `json:"bet"`
	// Mode names one of the game's bet modes. Bet is then the full price.
	Mode string `json:"mode,omitzero"`
	// BaseBet, if set, is the bet that the player expects prizes to go by. New math can make a price that of another.
	BaseBet money.Amount `json:"baseBet,omitzero"`
	// Grant asks for one of that grant's free rounds. Such a spin is never charged, and no other uses a grant.
	Grant ids.FreeGrant `json:"grantId,omitzero"`
	// Commitment names the player's active seed. A spin has one if, and only if, the game is provably fair.
	Commitment fair.Hex `json:"commitment,omitzero"`
	// Auto says that autoplay sent it.
	Auto bool `json:"auto,omitzero"`
	// RealityChecked says that the player has seen a reality check, and chosen to go on.
	RealityChecked bool `json:"realityChecked,omitzero"`
}

// Ack says that a step has been shown, which pays it and reveals the next.
type Ack struct {
	Round ids.Round `json:"roundId"`
	Step  int       `json:"step"`
}

// CommandCode implements Command.
func (Recover) CommandCode() Code { return CodeRecover }

// CommandCode implements Command.
func (Spin) CommandCode() Code { return CodeSpin }

// CommandCode implements Command.
func (Ack) CommandCode() Code { return CodeAck }

// BetMode is zero unless a round was played in one. The round's bet is then its price, and its prizes go by BaseBet.
type BetMode struct {
	Mode    string       `json:"mode,omitzero"`
	BaseBet money.Amount `json:"baseBet,omitzero"`
}

// Step is one revealed screen. Balance does not yet include StepWin.
type Step struct {
	Round      ids.Round      `json:"roundId"`
	ReqID      string         `json:"reqId"`
	Bet        money.Amount   `json:"bet"`
	Step       int            `json:"step"`
	Phase      engine.Phase   `json:"phase"`
	FreeNo     int            `json:"freeNo"`
	FreeTotal  int            `json:"freeTotal"`
	Grid       jsontext.Value `json:"grid"`
	Wins       jsontext.Value `json:"wins"`
	Extras     jsontext.Value `json:"extras,omitzero"`
	Multiplier int64          `json:"multiplier"`
	StepWin    money.Amount   `json:"stepWin"`
	JackpotWin money.Amount   `json:"jackpotWin"`
	Capped     bool           `json:"capped,omitzero"` // The round's cap cut StepWin below what Wins add up to.
	HasNext    bool           `json:"hasNext"`
	Balance    money.Amount   `json:"balance"`
	// Final says that this step has ended its round, and takes no ack. Only a client with AutoSettle gets it.
	Final bool `json:"final,omitzero"`
	// Grant is set in a free round.
	Grant ids.FreeGrant `json:"grantId,omitzero"`
	BetMode
	// Counter is set in a provably fair round. It is the round's number among those of its seed.
	Counter int64 `json:"counter,omitzero"`
	// WinOnItsWay is as that of Settled, and comes only with Final.
	WinOnItsWay bool `json:"winOnItsWay,omitzero"`
}

// Code implements Payload: a round's first screen answers the spin, the rest an ack.
func (s Step) Code() Code {
	if s.Step == 0 {
		return CodeSpun
	}
	return CodeAcked
}

// Settled answers the ack of a round's last step.
type Settled struct {
	Round   ids.Round    `json:"roundId"`
	Balance money.Amount `json:"balance"`
	Settled bool         `json:"settled"`
	// WinOnItsWay says that the round's win goes to a seamless wallet, which has not yet confirmed it.
	WinOnItsWay bool `json:"winOnItsWay,omitzero"`
}

// Code implements Payload.
func (Settled) Code() Code { return CodeAcked }

// Reason says why a spin started no round.
type Reason string

// The reasons of a Refusal.
const (
	ReasonSettled             Reason = "settled"
	ReasonConflict            Reason = "conflict"
	ReasonRoundOpen           Reason = "round_open"
	ReasonInsufficientBalance Reason = "insufficient_balance"
	ReasonInvalidBet          Reason = "invalid_bet"
	ReasonMaintenance         Reason = "maintenance"
	ReasonFrozen              Reason = "frozen"
	ReasonLimitReached        Reason = "limit_reached"
	ReasonTooFast             Reason = "too_fast"
	ReasonAutoplayOff         Reason = "autoplay_off"
	ReasonModeOff             Reason = "mode_off"
	ReasonRealityCheck        Reason = "reality_check"
	ReasonSeedChanged         Reason = "seed_changed" // The spin's commitment, or its lack of one, is out of date.

	// Only a seamless wallet causes these two.
	ReasonBlocked           Reason = "blocked"            // The merchant does not let the player bet.
	ReasonWalletUnavailable Reason = "wallet_unavailable" // It gave no clear answer. If it took the bet, that goes back.
)

// Limit says which limit a spin has reached.
type Limit string

// The limits.
const (
	LimitBalance   Limit = "balance"
	LimitDailyLoss Limit = "daily_loss"
	LimitMerchant  Limit = "merchant" // One that a seamless wallet keeps.
)

// Session is how long the player's money has been here, and their paid wins less their bets in that time.
type Session struct {
	Seconds int64        `json:"seconds"`
	Net     money.Amount `json:"net"`
}

// DailyLoss is the market's limit on a day's losses, and how much more the player may stake under it now.
type DailyLoss struct {
	Limit money.Amount `json:"limit"`
	Left  money.Amount `json:"left"`
}

// Refusal answers a spin that started no round.
type Refusal struct {
	ReqID   string       `json:"reqId"`
	Reason  Reason       `json:"reason"`
	Balance money.Amount `json:"balance"`

	Round        ids.Round `json:"roundId,omitzero"`      // With ReasonRoundOpen.
	RevealedStep *int      `json:"revealedStep,omitzero"` // With ReasonRoundOpen.
	Limit        Limit     `json:"limit,omitzero"`        // With ReasonLimitReached.
	DailyLoss    DailyLoss `json:"dailyLoss,omitzero"`    // With LimitDailyLoss.
	RetryAfterMs int64     `json:"retryAfterMs,omitzero"` // With ReasonTooFast.
	Session      *Session  `json:"session,omitzero"`      // With ReasonRealityCheck.
}

// Code implements Payload.
func (Refusal) Code() Code { return CodeSpun }

// Recovered answers Recover. Round is the revealed step of the open round, if there is one.
type Recovered struct {
	Balance money.Amount `json:"balance"`
	Jackpot money.Amount `json:"jackpot"`
	Round   *Step        `json:"round"`
	Session Session      `json:"session"`
	// FreeRounds are the grants for this game that are not over, or only just.
	FreeRounds []FreeRounds `json:"freeRounds,omitempty"`
}

// Code implements Payload.
func (Recovered) Code() Code { return CodeRecovered }

// Jackpot is the pool, pushed on the game channel.
type Jackpot struct {
	Jackpot money.Amount `json:"jackpot"`
}

// Code implements Payload.
func (Jackpot) Code() Code { return CodeJackpot }
