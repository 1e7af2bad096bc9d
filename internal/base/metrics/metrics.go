// Package metrics holds what one process counts about its own work. What is
// true of the whole platform is read when it is scraped; see api/admin.
package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

var latencies = []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2, 4}

// The metrics. docs/operate/monitoring.md lists their labels' values.
var (
	CommandSeconds = promauto.NewHistogramVec(prometheus.HistogramOpts{
		Name: "slotd_command_seconds", Help: "Time to answer a player's command.", Buckets: latencies,
	}, []string{"command", "outcome"})

	GroupSize = promauto.NewHistogram(prometheus.HistogramOpts{
		Name: "slotd_group_size", Help: "Commands that share a transaction.", Buckets: prometheus.ExponentialBuckets(1, 2, 8),
	})

	ConnectSeconds = promauto.NewHistogramVec(prometheus.HistogramOpts{
		Name: "slotd_connect_seconds", Help: "Time to answer a connect.", Buckets: latencies,
	}, []string{"outcome"})

	WaitingSeconds = promauto.NewHistogram(prometheus.HistogramOpts{
		Name: "slotd_waiting_room_seconds", Help: "Time in the waiting room, of each connect that found no free seat.", Buckets: latencies,
	})

	TransferAttempts = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "slotd_transfer_attempts_total", Help: "Attempts at transfers, by the state that each left its transfer in.",
	}, []string{"merchant", "kind", "state"})

	WalletCallSeconds = promauto.NewHistogramVec(prometheus.HistogramOpts{
		Name: "slotd_wallet_call_seconds", Help: "Time that a seamless wallet takes over a call that is made for a player's command.", Buckets: latencies,
	}, []string{"merchant", "action", "outcome"})

	CashoutDelaySeconds = promauto.NewHistogram(prometheus.HistogramOpts{
		Name: "slotd_cashout_delay_seconds", Help: "Time from missing a player to their merchant's credit, the grace included.",
		Buckets: []float64{3, 3.25, 3.5, 4, 5, 10, 30, 60, 300, 3600},
	})

	LoopHeartbeat = promauto.NewGaugeVec(prometheus.GaugeOpts{
		Name: "slotd_loop_heartbeat_timestamp_seconds", Help: "When this process last finished a turn of a loop without error; 0 if never.",
	}, []string{"loop"})
)
