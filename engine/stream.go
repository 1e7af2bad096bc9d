package engine

import (
	cryptorand "crypto/rand"
	"crypto/sha256"
	"math/rand/v2"
)

// Seed is all the chance in a round. Keep it to draw the round again.
type Seed [32]byte

// NewSeed returns a seed from the operating system's generator. All of live play's chance begins here.
func NewSeed() (seed Seed) {
	cryptorand.Read(seed[:])
	return seed
}

// A stream turns a seed into reel positions. Stored rounds are drawn again
// from their seeds, so what follows is a storage format and must never change.
// That is also why it avoids rand.IntN, whose method is Go's to alter.
//
//  1. The seed keys ChaCha8Rand (c2sp.org/chacha8rand). Each 64-bit output
//     gives two 32-bit words, the low half first.
//  2. A position on a strip of n cells is the high half of word × n. If the low
//     half is below 2^32 mod n, the word is dropped and the next one is tried
//     (Lemire's method), which leaves no bias.
//  3. Each spin takes one position per reel, left to right, for its stops. With
//     refill "draw" it takes one more per reel just before its second screen,
//     if it has one. Nothing else takes any.
//  4. All other chance comes in the same way from a second stream, keyed by the
//     SHA-256 of the seed, in the order that docs/games/mechanics.md gives.
type stream struct {
	source rand.ChaCha8
	words  [256]uint32
	used   uint
}

func (seed Seed) second() Seed { return sha256.Sum256(seed[:]) }

func newStream(seed Seed) *stream {
	s := &stream{}
	s.reset(seed)
	return s
}

func (s *stream) reset(seed Seed) {
	s.source.Seed(seed)
	s.refill()
}

func (s *stream) refill() {
	for i := 0; i < len(s.words); i += 2 {
		pair := s.source.Uint64()
		s.words[i], s.words[i+1] = uint32(pair), uint32(pair>>32)
	}
	s.used = 0
}

// below draws one position below n.
func (s *stream) below(n uint32) uint32 {
	for {
		if s.used >= uint(len(s.words)) {
			s.refill()
		}
		product := uint64(s.words[s.used]) * uint64(n)
		if s.used++; isFair(product, n) {
			return uint32(product >> 32)
		}
	}
}

// isFair spares nearly every draw the division by its first test.
func isFair(product uint64, n uint32) bool { return uint32(product) >= n || uint32(product) >= -n%n }

// positions is [stream.below] for each strip. Nearly always the words are at hand and fair, and it takes them at once.
func (s *stream) positions(on Reels, at *Positions) {
	if words := s.words[s.used:]; len(words) >= len(on) {
		lowest := ^uint32(0)
		for col, strip := range on {
			product := uint64(words[col]) * uint64(len(strip))
			at[col%maxCols], lowest = int(product>>32), min(lowest, uint32(product))
		}
		if lowest >= MaxStripLength {
			s.used += uint(len(on))
			return
		}
	}
	for col, strip := range on {
		at[col] = int(s.below(uint32(len(strip))))
	}
}
