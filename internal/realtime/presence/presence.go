// Package presence says who is connected, and whether that can be believed.
//
// Centrifugo keeps presence in Redis. After Redis is emptied it reports nobody,
// with no error, until its nodes have refreshed their clients. So a marker in
// the same Redis holds since when polls have been good, and presence counts
// only once that marker is two refreshes old. A promoted replica may have the
// marker and yet lack the latest players, so a marker counts only on the
// primary that wrote it.
package presence

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/singleflight"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
)

const (
	marker     = "slotd:presence:healthy-since"
	markerHome = "slotd:presence:primary"
	markerLife = 3 * time.Second
	// warmUp is twice presence_update_interval in Centrifugo's settings.
	warmUp = 6 * time.Second
)

// ErrUntrusted says that presence may be missing players who are there.
var ErrUntrusted = errors.New("presence cannot be trusted yet")

// Watch reads presence.
type Watch struct {
	hub   *centrifugo.Client
	redis *redis.Client
	looks singleflight.Group
}

// New returns a Watch. The Redis must be the one that Centrifugo uses.
func New(hub *centrifugo.Client, redisClient *redis.Client) *Watch {
	return &Watch{hub: hub, redis: redisClient}
}

// Poll is one reading of every game.
type Poll struct {
	Present map[ids.Game]centrifugo.Presence
	// Trusted says that whoever is not in Present is really gone.
	Trusted bool
	since   int64
}

// It returns the marker and its age, by Redis's clock. With a life, it makes or renews the marker.
var readMarker = redis.NewScript(`
	local time = redis.call('TIME')
	local now = time[1] * 1000 + math.floor(time[2] / 1000)
	local info = redis.pcall('INFO', 'replication') -- An ACL may forbid it.
	local primary = type(info) == 'string' and string.match(info, 'master_replid:(%x+)') or ''
	local since = redis.call('GET', KEYS[2]) == primary and tonumber(redis.call('GET', KEYS[1])) or now
	if ARGV[1] ~= '0' then
		redis.call('SET', KEYS[1], string.format('%d', since), 'PX', ARGV[1])
		redis.call('SET', KEYS[2], primary, 'PX', ARGV[1])
	end
	return {since, now - since}`)

func (w *Watch) readMarker(ctx context.Context, renewFor time.Duration) (since int64, trusted bool, err error) {
	answer, err := readMarker.Run(ctx, w.redis, []string{marker, markerHome}, renewFor.Milliseconds()).Int64Slice()
	if err != nil {
		return 0, false, fmt.Errorf("read the presence marker: %w", err)
	}
	return answer[0], answer[1] >= warmUp.Milliseconds(), nil
}

// Poll reads presence and then renews the marker. In that order, a Redis
// emptied at any time before the reading shows as a new marker.
func (w *Watch) Poll(ctx context.Context, games []ids.Game) (p Poll, err error) {
	if p.Present, err = w.hub.Connected(ctx, games...); err != nil {
		return p, err
	}
	p.since, p.Trusted, err = w.readMarker(ctx, markerLife)
	return p, err
}

var ageMarker = redis.NewScript(`
	if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('SET', KEYS[1], ARGV[2], 'KEEPTTL') end
	return 0`)

// SkipWarmUp is for a caller who has seen, after a poll, that nobody is playing:
// presence can then be missing nobody. It does nothing if the marker has been lost since.
func (w *Watch) SkipWarmUp(ctx context.Context, p Poll) error {
	if err := ageMarker.Run(ctx, w.redis, []string{marker}, p.since, p.since-warmUp.Milliseconds()).Err(); err != nil {
		return fmt.Errorf("age the presence marker: %w", err)
	}
	return nil
}

// Trusted reports whether polls have been good for long enough.
func (w *Watch) Trusted(ctx context.Context) (bool, error) {
	_, trusted, err := w.readMarker(ctx, 0)
	return trusted, err
}

// Look returns who is in a game, or fails if that cannot be trusted. Callers who look together share one call.
func (w *Watch) Look(ctx context.Context, game ids.Game) (centrifugo.Presence, error) {
	shared, err, _ := w.looks.Do(string(game), func() (any, error) { return w.look(context.WithoutCancel(ctx), game) })
	present, _ := shared.(centrifugo.Presence)
	return present, err
}

func (w *Watch) look(ctx context.Context, game ids.Game) (centrifugo.Presence, error) {
	all, err := w.hub.Connected(ctx, game)
	if err != nil {
		return nil, err
	}
	trusted, err := w.Trusted(ctx)
	if err == nil && !trusted {
		err = ErrUntrusted
	}
	return all[game], err
}
