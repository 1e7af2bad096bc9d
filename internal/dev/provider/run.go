package provider

import (
	"context"
	"slices"
	"sync"
	"time"
)

// aliveEvery is half of what the contract allows.
const aliveEvery = 5 * time.Second

// Run plays matches and sends their feed, until ctx ends. Call it once.
func (p *Provider) Run(ctx context.Context) {
	p.feed.send(ctx, descriptions()...)
	var latest record
	for _, m := range p.playing {
		if m.StartsAt.After(latest.StartsAt) {
			latest = m.record
		}
	}
	var aliveAt time.Time
	markFinished := sync.OnceFunc(func() { close(p.finished) })
	for ctx.Err() == nil {
		finishing := p.isFinishing()
		if !finishing {
			latest = p.schedule(ctx, latest)
		}
		for _, m := range slices.Clone(p.playing) {
			p.play(ctx, m)
		}
		// After the matches, so that an alive never vouches for odds that are out of date.
		if time.Since(aliveAt) >= min(aliveEvery, p.config.MatchLength/3) {
			aliveAt = time.Now()
			p.sendAlive(ctx, live)
			p.sendAlive(ctx, preMatch)
		}
		if finishing && len(p.playing) == 0 {
			markFinished()
		}
		sleep(ctx, min(p.config.MatchLength/(4*periods), 250*time.Millisecond))
	}
}

func (p *Provider) isFinishing() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.finishing
}

// schedule adds the matches that follow the latest, and returns the new latest. After a gap, the first are already under way.
func (p *Provider) schedule(ctx context.Context, latest record) record {
	length := p.config.MatchLength
	for ctx.Err() == nil {
		next := record{Number: latest.Number + 1, Seed: p.config.Seed, StartsAt: latest.StartsAt.Add(length / 3), Millis: length.Milliseconds()}
		if earliest := time.Now().Add(-length / 2); next.StartsAt.Before(earliest) {
			next.StartsAt = earliest
		}
		if next.StartsAt = next.StartsAt.Truncate(time.Millisecond); time.Until(next.StartsAt) > length {
			break
		}
		// Stored before slotd hears of it, so that nobody can bet on a match that a restart would forget.
		p.saveMatch(ctx, next)
		p.mu.Lock()
		p.playing = append(p.playing, newMatch(next))
		p.mu.Unlock()
		latest = next
	}
	return latest
}

func (p *Provider) saveMatch(ctx context.Context, r record) {
	retry(ctx, p.config.Log, func() error { return save(ctx, p.store, matchKind, r.id(), r) })
}

// play sends the steps of a match that are due. After a restart it begins again from the first, which slotd takes as repeats.
func (p *Provider) play(ctx context.Context, m *match) {
	for ctx.Err() == nil {
		now := time.Now()
		if p.isFinishing() {
			now = m.steps[len(m.steps)-1].at
		}
		s, due := m.due(now)
		if !due {
			break
		}
		if s.action == whistle && p.Faults().WrongResults {
			p.mu.Lock()
			m.Wrong = true
			p.mu.Unlock()
			p.saveMatch(ctx, m.record)
		}
		p.feed.send(ctx, m.messages(s, p.feed.stamp)...)
		m.next++
	}
	if ctx.Err() == nil && m.over() {
		p.retire(ctx, m)
	}
}

func (p *Provider) retire(ctx context.Context, m *match) {
	retry(ctx, p.config.Log, func() error { return p.store.remove(ctx, matchKind, m.id()) })
	p.mu.Lock()
	defer p.mu.Unlock()
	p.playing = slices.DeleteFunc(p.playing, func(other *match) bool { return other == m })
	p.played = append(p.played, m.record)
}

// sendAlive recovers if the reply says to. No result can have been missed, so only the odds are sent again.
func (p *Provider) sendAlive(ctx context.Context, from producer) {
	if !p.feed.send(ctx, alive(from, p.feed.stamp())) {
		return
	}
	for _, m := range slices.Clone(p.playing) {
		p.play(ctx, m) // The alive may have waited out a long silence.
		if last := m.steps[max(m.next-1, 0)]; last.action.isOffer() && last.action.producer() == from {
			p.feed.send(ctx, m.messages(last, p.feed.stamp)...)
		}
	}
	p.feed.send(ctx, snapshotComplete(from, p.feed.stamp()))
}
