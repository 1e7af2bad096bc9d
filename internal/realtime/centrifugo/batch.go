package centrifugo

import (
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// The JSON of Centrifugo's batch call, as far as slotd uses it.
type (
	batchRequest struct {
		Commands []command `json:"commands"`
	}
	command struct {
		Publish     *publish    `json:"publish,omitzero"`
		Disconnect  *disconnect `json:"disconnect,omitzero"`
		Presence    *presence   `json:"presence,omitzero"`
		Subscribe   *subscribe  `json:"subscribe,omitzero"`
		Unsubscribe *membership `json:"unsubscribe,omitzero"`
	}
	membership struct {
		User    string     `json:"user"`
		Client  ids.Client `json:"client"`
		Channel string     `json:"channel"`
	}
	subscribe struct {
		membership
		subscription
	}
	publish struct {
		Channel string           `json:"channel"`
		Data    protocol.Message `json:"data"`
	}
	disconnect struct {
		User       string              `json:"user"`
		Client     ids.Client          `json:"client"`
		Disconnect protocol.Disconnect `json:"disconnect"`
	}
	presence struct {
		Channel string `json:"channel"`
	}

	batchResponse struct {
		Replies []reply `json:"replies"`
	}
	reply struct {
		Error    *protocol.Error `json:"error"`
		Presence *struct {
			Clients map[ids.Client]struct {
				User string `json:"user"`
			} `json:"presence"`
		} `json:"presence"`
	}
)
