package centrifugo

import (
	"context"
	"maps"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/realtime/protocol"
)

// Listener is a connection, and what decides its channels.
type Listener struct {
	Player ids.Player
	Client ids.Client
	protocol.Audience
}

// mutedChannel names a channel beside a game's, on which nothing is published. A muted connection
// keeps its presence there, or it would be cashed out in the middle of its round. No game's id has a colon.
func mutedChannel(game ids.Game) string { return protocol.GameChannel(game) + ":muted" }

// Mute takes a connection off the channels that it shares with others, and tells it so. It is safe to repeat.
func (c *Client) Mute(ctx context.Context, l Listener) error {
	counted, others := c.Channels.Shared(l.Audience)
	commands := []command{l.join(mutedChannel(l.Game), true), l.leave(counted)}
	for _, channel := range others {
		commands = append(commands, l.leave(channel))
	}
	_, err := c.batch(ctx, append(commands, l.notify(true))...)
	return err
}

// Unmute undoes Mute. The two take the counted channel and the others in
// opposite orders, so if they cross, presence shows any that is left on.
func (c *Client) Unmute(ctx context.Context, l Listener) error {
	counted, others := c.Channels.Shared(l.Audience)
	commands := []command{l.notify(false)}
	for _, channel := range others {
		commands = append(commands, l.join(channel, false))
	}
	_, err := c.batch(ctx, append(commands, l.join(counted, true), l.leave(mutedChannel(l.Game)))...)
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
	byTwin, err := c.presence(ctx, games, mutedChannel)
	muted := Presence{}
	for _, present := range byTwin {
		maps.Copy(muted, present)
	}
	return muted, err
}

// Connected is Presence with the muted connections too.
func (c *Client) Connected(ctx context.Context, games ...ids.Game) (map[ids.Game]Presence, error) {
	return c.presence(ctx, games, protocol.GameChannel, protocol.ApartChannel, mutedChannel)
}
