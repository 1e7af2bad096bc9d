// Package stripgen finds strips that give a paytable the odds asked of it.
//
// For each style it shapes a mid table from a random draft, by trying small
// edits and keeping those that help. It then trims the last reels to each
// tier's RTP, which leaves the rates that a player can feel as they are. Every
// table is finally played on seeds that the search never saw, and only those
// runs decide whether a target is met. Each bet mode's tables are then made in
// the same way, starting from the style's.
//
// The same paytable and targets give the same strips on any number of cores.
package stripgen
