package demo

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/slotd/slotd/internal/app"
)

func TestTheProviderRunsOnlyWhereTicketsComeToTheSandbox(t *testing.T) {
	s := app.Settings{SandboxURL: "http://127.0.0.1:8090/", SportsTicketURL: "http://127.0.0.1:8090/provider"}
	assert.False(t, wantsProvider(s), "it has no secrets")
	s.SportsFeedSecrets, s.SportsTicketSecret = []string{"feed"}, "ticket"
	assert.True(t, wantsProvider(s))
	for _, s.SportsTicketURL = range []string{"", "https://odds.example/provider"} {
		assert.False(t, wantsProvider(s), s.SportsTicketURL)
	}
}
