package engine

import "math/rand/v2"

// Seed is all the chance in a round. Take it from crypto/rand, and keep it to
// draw the round again.
type Seed [32]byte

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
type stream struct {
	source   rand.ChaCha8
	spare    uint32
	hasSpare bool
}

func newStream(seed Seed) *stream {
	s := &stream{}
	s.source.Seed(seed)
	return s
}

func (s *stream) word() uint32 {
	if s.hasSpare {
		s.hasSpare = false
		return s.spare
	}
	pair := s.source.Uint64()
	s.spare, s.hasSpare = uint32(pair>>32), true
	return uint32(pair)
}

// below returns a uniform number in [0, n).
func (s *stream) below(n uint32) uint32 {
	for {
		product := uint64(s.word()) * uint64(n)
		// The first test spares nearly every draw the division.
		if low := uint32(product); low >= n || low >= -n%n {
			return uint32(product >> 32)
		}
	}
}

func (s *stream) positions(on reels) (at positions) {
	for col, strip := range on {
		at[col] = int(s.below(uint32(len(strip))))
	}
	return at
}
