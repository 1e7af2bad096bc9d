// Package engine holds the rules of a slot game. [Load] reads a paytable and
// its strips, and [Table.Draw] turns a seed and a bet into a whole round.
// [Run] and [Spinner] play by the same code, for the tools in sim and stripgen.
//
// The package does no I/O and knows no clock, player or balance, so a round is
// a function of the two files, the table, the seed and the bet, and of nothing
// else. An audit relies on that when it draws stored rounds again: a change
// that alters the outcome of any seed, or refuses a file that used to load,
// breaks history.
//
// No win is rounded. Every pay is a whole number at the bet [Paytable.BetStep],
// and only multiples of that bet are played.
package engine
