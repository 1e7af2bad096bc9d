package lobby

import (
	"context"
	"fmt"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/realtime/protocol"
	"github.com/slotd/slotd/internal/wallet/cashier"
	"github.com/slotd/slotd/internal/wallet/waitroom"
)

const (
	// longestInLine leaves the rest of connectBudget for the admission.
	longestInLine = connectBudget - time.Second
	// noticeableWait is more than it takes to find a free seat.
	noticeableWait = 50 * time.Millisecond
)

var ranks = map[cashier.SessionStatus]waitroom.Rank{cashier.SessionPending: waitroom.Begun, cashier.SessionCredited: waitroom.Inside}

// admitInTurn reads nothing for a connect until the waiting room has a seat for it.
func (l *Lobby) admitInTurn(ctx context.Context, who connectCall) (response connectResponse, err error) {
	if who.claims.IsDemo() {
		return l.admitDemo(ctx, who)
	}
	inLine, cancel := context.WithTimeout(ctx, longestInLine)
	defer cancel()
	arrived := time.Now()
	seat, ahead := l.Room.Enter(inLine, who.claims.Merchant, who.claims.Player, func() waitroom.Rank { return ranks[l.Cashier.RecentStatus(ctx, who.claims.Player)] })
	switch {
	case seat != nil:
		defer func() { seat.Leave(err != nil || response.Error != nil) }()
		if waited := time.Since(arrived); waited > noticeableWait {
			who.press.AgeMs = (who.press.Age() + waited).Milliseconds() // A kick or a press during the wait is the later one.
		}
		return l.admit(ctx, who)
	case who.WaitInLine:
		return connectResponse{Error: new(protocol.InLine{Ahead: ahead, Wait: l.Room.ComeBackIn(ahead)}.AsError())}, nil
	}
	return retry, nil
}

var (
	admissionsGauge = api.NewGauge("slotd_admissions_in_flight", "Connects that have a seat in this lobby's waiting room.", "merchant")
	waitingGauge    = api.NewGauge("slotd_waiting_room_players", "Players who have a place in line at this lobby.", "merchant")
)

// Describe implements prometheus.Collector.
func (*Lobby) Describe(chan<- *prometheus.Desc) {}

// Collect implements prometheus.Collector.
func (l *Lobby) Collect(out chan<- prometheus.Metric) {
	for _, count := range l.Room.Counts() {
		out <- admissionsGauge.At(float64(count.Seated), fmt.Sprint(count.Merchant))
		out <- waitingGauge.At(float64(count.Waiting), fmt.Sprint(count.Merchant))
	}
}
