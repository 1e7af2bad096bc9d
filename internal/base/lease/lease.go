// Package lease picks one server to run a loop. It only saves wasted work: two
// may hold a lease for a moment, as when Redis is emptied, and nothing may depend on its being one.
package lease

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"
)

const prefix = "slotd:lease:"

// Lease is one server's bid for a named job.
type Lease struct {
	redis       *redis.Client
	key, holder string
	term        time.Duration
}

// New returns a bid for a lease that lapses when it has not been renewed for a term.
func New(client *redis.Client, name string, term time.Duration) *Lease {
	return &Lease{redis: client, key: prefix + name, holder: rand.Text(), term: term}
}

var hold = redis.NewScript(`
	local holder = redis.call('GET', KEYS[1])
	if holder and holder ~= ARGV[1] then return 0 end
	redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
	return 1`)

// Hold takes the lease if it is free, renews it if it is ours, and reports whether we have it.
func (l *Lease) Hold(ctx context.Context) (bool, error) {
	held, err := hold.Run(ctx, l.redis, []string{l.key}, l.holder, l.term.Milliseconds()).Bool()
	if err != nil {
		return false, fmt.Errorf("hold %s: %w", l.key, err)
	}
	return held, nil
}

var release = redis.NewScript(`
	if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
	return 0`)

// Release frees the lease if it is ours, so that another server need not wait out its term.
func (l *Lease) Release(ctx context.Context) error {
	if err := release.Run(ctx, l.redis, []string{l.key}, l.holder).Err(); err != nil {
		return fmt.Errorf("release %s: %w", l.key, err)
	}
	return nil
}

// Taken reports whether any server has the named lease.
func Taken(ctx context.Context, client *redis.Client, name string) (bool, error) {
	found, err := client.Exists(ctx, prefix+name).Result()
	if err != nil {
		return false, fmt.Errorf("look for %s: %w", prefix+name, err)
	}
	return found > 0, nil
}
