// Package rng gives a test lab the output of the generator that plays rounds:
// raw bytes, scaled stops, and chi-square tests of the stops.
package rng

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/slotd/slotd/engine"
	"github.com/slotd/slotd/engine/fair"
)

// Endless is a count that is never reached.
const Endless int64 = math.MaxInt64

// MaxReels is the most reels that a game can have.
const MaxReels = len(engine.Positions{})

const (
	wordBytes  = 4
	chunkBytes = 64 << 10
)

// A Source is a series of seeds, and how much to take from the stream of each.
type Source struct {
	NextSeed func() engine.Seed
	// PerSeed counts bytes, or draws of stops. It is at least 1.
	PerSeed int64
}

// Live takes its seeds as live rounds do.
func Live(perSeed int64) Source { return Source{engine.NewSeed, perSeed} }

// Fair takes the seeds of provably fair rounds, from the first on.
func Fair(serverSeed fair.Hex, clientSeed string, perSeed int64) Source {
	var counter int64
	return Source{func() engine.Seed {
		counter++
		return fair.Key(serverSeed, clientSeed, counter)
	}, perSeed}
}

// Fixed is the stream of one seed.
func Fixed(seed engine.Seed) Source { return Source{func() engine.Seed { return seed }, Endless} }

// reader moves on to a source's next seed when it has had its share of one.
type reader struct {
	source Source
	stream engine.Stream
	left   int64
}

// take returns how many of the wanted units may now be read from the stream, which is at least 1.
func (r *reader) take(wanted int64) int64 {
	if r.left == 0 {
		r.stream.Reset(r.source.NextSeed())
		r.left = r.source.PerSeed
	}
	taken := min(wanted, r.left)
	r.left -= taken
	return taken
}

// WriteBytes writes count bytes of the streams' words, each with its low byte first.
func WriteBytes(out io.Writer, source Source, count int64) error {
	r, chunk := reader{source: source}, make([]byte, 0, 2*chunkBytes)
	for count > 0 {
		for chunk = chunk[:0]; count > 0 && len(chunk) < chunkBytes; {
			taken := r.take(min(count, chunkBytes))
			end := len(chunk) + int(taken)
			for range (taken + wordBytes - 1) / wordBytes {
				chunk = binary.LittleEndian.AppendUint32(chunk, r.stream.Word())
			}
			chunk, count = chunk[:end], count-taken
		}
		if _, err := out.Write(chunk); err != nil {
			return err
		}
	}
	return nil
}

// Reels is the lengths of some strips.
type Reels []int

// Check refuses reels that no game could have.
func (lengths Reels) Check() error {
	if len(lengths) < 1 || len(lengths) > MaxReels {
		return fmt.Errorf("want 1 to %d reels, found %d", MaxReels, len(lengths))
	}
	for i, length := range lengths {
		if length < 1 || length > engine.MaxStripLength {
			return fmt.Errorf("want 1 to %d stops on reel %d, found %d", engine.MaxStripLength, i+1, length)
		}
	}
	return nil
}

// ReelsOf returns the reels on which a table's main spins, or its free spins, land.
func ReelsOf(table *engine.Table, free bool) (lengths Reels) {
	landing, _ := table.ReelsOf(free)
	for _, strip := range landing {
		lengths = append(lengths, len(strip))
	}
	return lengths
}

// A Draw gives a stop on each reel, from 0.
type Draw func(at *engine.Positions)

// Stops draws from the source on reels that have passed [Reels.Check].
func (s Source) Stops(lengths Reels) Draw {
	r, strips := reader{source: s}, make(engine.Reels, len(lengths))
	for i, length := range lengths {
		strips[i] = make([]engine.Symbol, length)
	}
	return func(at *engine.Positions) {
		r.take(1)
		r.stream.Stops(strips, at)
	}
}

// WriteStops writes count draws, each as a line of stops with commas between them.
func WriteStops(out io.Writer, source Source, lengths Reels, count int64) error {
	var at engine.Positions
	draw, chunk := source.Stops(lengths), []byte{}
	for count > 0 {
		for chunk = chunk[:0]; count > 0 && len(chunk) < chunkBytes; count-- {
			draw(&at)
			for _, stop := range at[:len(lengths)] {
				chunk = append(strconv.AppendInt(chunk, int64(stop), 10), ',')
			}
			chunk[len(chunk)-1] = '\n'
		}
		if _, err := out.Write(chunk); err != nil {
			return err
		}
	}
	return nil
}
