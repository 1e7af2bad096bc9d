// Package sim works out what a table pays: by playing it ([MonteCarlo]), by
// counting ([Exact], [FirstScreen], [Counter]), under the water-level controller
// ([Water]) and from a player's side ([Bankroll]).
//
// Rounds are played by package engine, with the code that serves live players.
// A result depends on its arguments alone, and never on the number of workers:
// work is cut into numbered parts with a seed each, which are added up in order.
//
// Returns and rates are in percent, and wins are in bets. An RTP includes the
// jackpot contribution, but neither the pool's payouts nor its seed money.
package sim
