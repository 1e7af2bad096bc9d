package luckydraw_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slotd/slotd/internal/dev/testbed"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

func TestPlayersAreToldOnceThatACampaignHasEnded(t *testing.T) {
	s := newScene(t)
	take, id := s.RecordPushes(), s.AddCampaign("")
	campaigns := s.Campaigns()
	pushed := func() []protocol.Code {
		require.NoError(t, campaigns.Follow(t.Context()))
		return take(s.Dealer.Hub.Channels.Merchant(s.Merchant, testbed.Currency))
	}
	pushed()

	require.NoError(t, campaigns.SetStatus(t.Context(), testbed.Author, id, luckydraw.Ended))
	assert.Equal(t, []protocol.Code{luckydraw.CodePush}, pushed())
	assert.Empty(t, pushed())
}
