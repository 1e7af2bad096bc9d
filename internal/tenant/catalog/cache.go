package catalog

import (
	"context"
	"sync"
	"time"
)

// cache remembers what exists for a while. It keeps no failure, so its size is
// bounded by the catalog's.
type cache[K comparable, V any] struct {
	life time.Duration
	load func(context.Context, K) (V, error)

	mu      sync.RWMutex
	entries map[K]cached[V]
}

type cached[V any] struct {
	value V
	asOf  time.Time
}

func newCache[K comparable, V any](life time.Duration, load func(context.Context, K) (V, error)) *cache[K, V] {
	return &cache[K, V]{life: life, load: load, entries: map[K]cached[V]{}}
}

func (c *cache[K, V]) get(ctx context.Context, key K) (V, error) {
	c.mu.RLock()
	entry, ok := c.entries[key]
	c.mu.RUnlock()
	if ok && time.Since(entry.asOf) < c.life {
		return entry.value, nil
	}
	asOf := time.Now()
	value, err := c.load(ctx, key)
	if err == nil {
		c.mu.Lock()
		c.entries[key] = cached[V]{value, asOf}
		c.mu.Unlock()
	}
	return value, err
}
