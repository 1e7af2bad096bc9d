package demo

import (
	"cmp"
	"context"
	"log/slog"
	"math/rand/v2"
	"strings"

	"github.com/slotd/slotd/internal/app"
	"github.com/slotd/slotd/internal/dev/playground"
	"github.com/slotd/slotd/internal/dev/provider"
)

func ticketURL(sandboxURL string) string {
	return strings.TrimRight(sandboxURL, "/") + playground.ProviderPath
}

// wantsProvider needs tickets to be meant for the sandbox. Otherwise the feed's secret is a real provider's, whose book must get no invented matches.
func wantsProvider(s app.Settings) bool {
	return len(s.SportsFeedSecrets) > 0 && s.SportsTicketSecret != "" && strings.TrimRight(s.SportsTicketURL, "/") == ticketURL(s.SandboxURL)
}

// startProvider runs the sandbox's odds provider until stop is called. It is nil if the settings ask for none.
func startProvider(ctx context.Context, s app.Settings, log *slog.Logger) (_ *provider.Provider, stop func() error, _ error) {
	if !wantsProvider(s) {
		log.InfoContext(ctx, "no odds provider: it needs SLOTD_SPORTS_FEED_SECRET, SLOTD_SPORTS_TICKET_SECRET and SLOTD_SPORTS_TICKET_URL="+ticketURL(s.SandboxURL))
		return nil, func() error { return nil }, nil
	}
	p, err := provider.Open(ctx, provider.Config{
		FeedURL:    strings.TrimRight(cmp.Or(s.SandboxPlatformURL, s.PublicURL), "/") + "/sports/feed",
		FeedSecret: s.SportsFeedSecrets[0], TicketSecret: s.SportsTicketSecret,
		Seed: rand.Uint64(), DSN: s.SandboxDSN, Log: log,
	})
	if err != nil {
		return nil, nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() { p.Run(ctx); close(stopped) }()
	return p, func() error { cancel(); <-stopped; return p.Close() }, nil
}
