package centrifugo

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// ProxyResponse answers one of Centrifugo's proxy calls. Exactly one field is set.
type ProxyResponse[Result any] struct {
	Result     *Result              `json:"result,omitzero"`
	Error      *protocol.Error      `json:"error,omitzero"`
	Disconnect *protocol.Disconnect `json:"disconnect,omitzero"`
}

// Meta is what the lobby attaches to a connection. Centrifugo hands it back
// with every publish, and never shows it to the client.
type Meta struct {
	Merchant   ids.Merchant `json:"merchant"`
	Game       ids.Game     `json:"game"`
	AutoSettle bool         `json:"autoSettle,omitzero"`
	// Currency is the player's. Without it, that is the merchant's first.
	Currency string `json:"currency,omitzero"`
	// NoRounds says that it is in a feature's product, and so has no commands to send.
	NoRounds bool `json:"noRounds,omitzero"`
	// Demo says that it plays for play money.
	Demo bool `json:"demo,omitzero"`
	// Seamless is set if its session is a seamless one.
	Seamless *SeamlessMeta `json:"seamless,omitzero"`
}

// SeamlessMeta is what calls to a seamless wallet say of a connection's player.
type SeamlessMeta struct {
	MerchantUID string `json:"merchantUid"`
	LaunchReqID string `json:"launchReqId"`
}

// ConnectRequest asks whether a connection may stay.
type ConnectRequest struct {
	Client ids.Client     `json:"client"`
	Data   jsontext.Value `json:"data"`
}

// ConnectResult admits a connection.
type ConnectResult struct {
	User string                  `json:"user"`
	Data protocol.Welcome        `json:"data"`
	Meta Meta                    `json:"meta"`
	Subs map[string]subscription `json:"subs"`
}

type subscription struct {
	Override struct {
		Presence struct {
			Value bool `json:"value"`
		} `json:"presence"`
	} `json:"override"`
}

// Admit subscribes a connection to its own channel, and to those that it shares. Only the counted one keeps presence.
func Admit(meta Meta, welcome protocol.Welcome, counted string, others []string) *ConnectResult {
	var withPresence subscription
	withPresence.Override.Presence.Value = true
	subs := map[string]subscription{welcome.Channel: {}, counted: withPresence}
	for _, channel := range others {
		subs[channel] = subscription{}
	}
	return &ConnectResult{User: welcome.Player.String(), Data: welcome, Meta: meta, Subs: subs}
}

// AdmitAlone subscribes a connection to its own channel only. It hears nothing that players share, and shows in no presence.
func AdmitAlone(meta Meta, welcome protocol.Welcome) *ConnectResult {
	return &ConnectResult{User: welcome.Player.String(), Data: welcome, Meta: meta, Subs: map[string]subscription{welcome.Channel: {}}}
}

// PublishRequest carries what a client published. All but Channel and Data is Centrifugo's word.
type PublishRequest struct {
	Client  ids.Client     `json:"client"`
	User    string         `json:"user"`
	Meta    Meta           `json:"meta"`
	Channel string         `json:"channel"`
	Data    jsontext.Value `json:"data"`
}

// PublishResult is published in place of the client's message.
type PublishResult struct {
	Data protocol.Message `json:"data"`
}
