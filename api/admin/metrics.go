package admin

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/zap"

	"github.com/slotd/slotd/api"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/books/report"
)

const scrapeTimeout = 3 * time.Second

var (
	backlogLabels   = []string{"merchant", "kind", "state", "currency"}
	transfers       = api.NewGauge("slotd_transfers", "Unfinished transfers.", backlogLabels...)
	transfersAmount = api.NewGauge("slotd_transfers_amount", "Their sum, in minor units. A deposit counts 0.", backlogLabels...)
	transfersOldest = api.NewGauge("slotd_transfers_oldest_seconds", "The age of the oldest of them.", backlogLabels...)
	transfersHeld   = api.NewGauge("slotd_transfers_held", "Whether an operator is holding all transfers, or a restore keeps a merchant's players out.")
	contradictions  = api.NewGauge("slotd_transfers_contradicted", "Finished transfers that their merchant contradicted in the last 24 hours.")
	disputes        = api.NewGauge("slotd_transfers_disputed", "Those of any age whose dispute nobody has settled.")
	longestMissing  = api.NewGauge("slotd_longest_missing_seconds", "The longest absence of a player whose wallet is still to be drained.")
	presenceTrusted = api.NewGauge("slotd_presence_trusted", "Whether presence can be believed, without which nobody is cashed out.")
	breakerState    = api.NewGauge("slotd_breaker_state", "0 closed, 1 half open, 2 probing, 3 open.", "merchant")
	waterLevel      = api.NewGauge("slotd_water_level", "What players are owed against the target RTP, in minor units.", "owner", "game", "currency")
	currencyScale   = api.NewGauge("slotd_currency_scale", "The minor units of a currency that play the part of one in the first.", "currency")
	tableDrifted    = api.NewGauge("slotd_table_drifted", "Whether a table's RTP over the last 7 days is outside the band around its own.", "game", "version", "table", "currency")
	reportsBehind   = api.NewGauge("slotd_reports_behind_seconds", "The age of the oldest event that statements and feeds have not taken up.")
	requestsWaiting = api.NewGauge("slotd_requests_waiting", "Requests of staff that wait for a second person.")
	unredacted      = api.NewGauge("slotd_erasures_unredacted", "Erased players who are still in the audit log, until slotd redact runs.")
)

// Describe implements prometheus.Collector.
func (*Admin) Describe(chan<- *prometheus.Desc) {}

// Collect implements prometheus.Collector. Every admin process reports the same values, and leaves out what it cannot read.
func (a *Admin) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	// Side by side, or a Redis that hangs would use up the time, and so silence the alerts that need only MySQL.
	fromRedis := make(chan error, 1)
	go func() {
		fromRedis <- errors.Join(a.collectPresence(ctx, out), a.collectBreakers(ctx, out), a.collectWater(ctx, out))
	}()
	fromMySQL := errors.Join(a.collectCashier(ctx, out), a.collectOffice(ctx, out), a.collectFeatures(ctx, out), a.collectDrift(ctx, out))
	if err := errors.Join(fromMySQL, <-fromRedis); err != nil {
		a.Log.Warn("some metrics are missing", zap.Error(err))
	}
}

func (a *Admin) collectCashier(ctx context.Context, out chan<- prometheus.Metric) error {
	status, err := a.Cashier.Status(ctx)
	if err != nil {
		return err
	}
	for _, b := range status.Backlogs {
		labels := []string{fmt.Sprint(b.Merchant), string(b.Kind), string(b.Status), b.Currency}
		out <- transfers.At(float64(b.Count), labels...)
		out <- transfersAmount.At(float64(b.Amount), labels...)
		out <- transfersOldest.At(b.OldestSeconds, labels...)
	}
	out <- transfersHeld.Is(status.Held || status.Restoring)
	out <- contradictions.At(float64(status.Contradictions))
	out <- disputes.At(float64(status.OpenDisputes))
	out <- longestMissing.At(status.LongestMissingSeconds)
	return nil
}

func (a *Admin) collectPresence(ctx context.Context, out chan<- prometheus.Metric) error {
	trusted, err := a.Presence.Trusted(ctx)
	out <- presenceTrusted.Is(trusted)
	return err
}

func (a *Admin) collectBreakers(ctx context.Context, out chan<- prometheus.Metric) error {
	merchants, err := a.Catalog.Merchants(ctx)
	for _, m := range merchants {
		out <- breakerState.At(float64(a.Breaker.State(ctx, m.ID)), fmt.Sprint(m.ID))
	}
	return err
}

func (a *Admin) collectWater(ctx context.Context, out chan<- prometheus.Metric) error {
	currencies, err := a.Catalog.Currencies(ctx)
	if err != nil {
		return err
	}
	for _, c := range currencies {
		out <- currencyScale.At(float64(c.Scale)/float64(money.Unscaled), c.Code)
	}
	levels, err := a.Water.All(ctx)
	for key, level := range levels {
		out <- waterLevel.At(float64(level.Amount()), fmt.Sprint(key.Owner), string(key.Game), key.Currency)
	}
	return err
}

func (a *Admin) collectOffice(ctx context.Context, out chan<- prometheus.Metric) error {
	behind, err := a.Reports.Behind(ctx)
	if err != nil {
		return err
	}
	out <- reportsBehind.At(behind.Seconds())
	erased, err := a.Office.CountUnredacted(ctx)
	if err != nil {
		return err
	}
	out <- unredacted.At(float64(erased))
	waiting, err := a.Office.CountWaiting(ctx)
	if err == nil {
		out <- requestsWaiting.At(float64(waiting))
	}
	return err
}

func (a *Admin) collectFeatures(ctx context.Context, out chan<- prometheus.Metric) error {
	type metric struct{ name, help string }
	sums := map[metric]float64{}
	for _, g := range a.Joined.Gauges {
		value, err := g.Read(ctx)
		if err != nil {
			return err
		}
		sums[metric{g.Name, g.Help}] += value
	}
	for m, sum := range sums {
		out <- api.NewGauge(m.name, m.help).At(sum)
	}
	return nil
}

func (a *Admin) collectDrift(ctx context.Context, out chan<- prometheus.Metric) error {
	venues, err := a.Reports.Drift(ctx)
	for at, tables := range venues {
		for _, t := range tables {
			out <- tableDrifted.Is(t.Verdict == report.Drifted, string(at.Game), fmt.Sprint(t.StripsVersion), t.ID, at.Currency)
		}
	}
	return err
}
