package centrifugo

import (
	"context"
	"maps"
	"slices"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// Listener is a connection, and what decides its channels.
type Listener struct {
	Player   ids.Player
	Merchant ids.Merchant
	Game     ids.Game
	Client   ids.Client
}

// mutedChannel names a channel beside a game's, on which nothing is published. A muted connection
// keeps its presence there, or it would be cashed out in the middle of its round. No game's id has a colon.
func mutedChannel(game ids.Game) ids.Game { return game + ":muted" }

// Mute takes a connection off the channels that it shares with others, and tells it so. It is safe to repeat.
func (c *Client) Mute(ctx context.Context, l Listener) error {
	_, err := c.batch(ctx, l.join(protocol.GameChannel(mutedChannel(l.Game)), true),
		l.leave(protocol.GameChannel(l.Game)), l.leave(protocol.MerchantChannel(l.Merchant)), l.notify(true))
	return err
}

// Unmute undoes Mute. The two take the game's channel and the merchant's in
// opposite orders, so if they cross, presence shows any that is left on.
func (c *Client) Unmute(ctx context.Context, l Listener) error {
	_, err := c.batch(ctx, l.notify(false), l.join(protocol.MerchantChannel(l.Merchant), false), l.join(protocol.GameChannel(l.Game), true),
		l.leave(protocol.GameChannel(mutedChannel(l.Game))))
	return err
}

func (l Listener) notify(frozen bool) command {
	return command{Publish: &publish{protocol.UserChannel(l.Game, l.Player), protocol.Wrap(protocol.Freeze{Frozen: frozen})}}
}

func (l Listener) join(channel string, counted bool) command {
	s := &subscribe{membership: membership{l.Player.String(), l.Client, channel}}
	s.Override.Presence.Value = counted
	return command{Subscribe: s}
}

func (l Listener) leave(channel string) command {
	return command{Unsubscribe: &membership{l.Player.String(), l.Client, channel}}
}

// Muted returns the muted connections of all the games.
func (c *Client) Muted(ctx context.Context, games ...ids.Game) (Presence, error) {
	byTwin, err := c.Presence(ctx, mutedChannels(games)...)
	muted := Presence{}
	for _, present := range byTwin {
		maps.Copy(muted, present)
	}
	return muted, err
}

// Connected is Presence with the muted connections too.
func (c *Client) Connected(ctx context.Context, games ...ids.Game) (map[ids.Game]Presence, error) {
	all, err := c.Presence(ctx, slices.Concat(games, mutedChannels(games))...)
	if err != nil {
		return nil, err
	}
	for _, game := range games {
		maps.Copy(all[game], all[mutedChannel(game)])
		delete(all, mutedChannel(game))
	}
	return all, nil
}

func mutedChannels(games []ids.Game) (muted []ids.Game) {
	for _, game := range games {
		muted = append(muted, mutedChannel(game))
	}
	return muted
}
