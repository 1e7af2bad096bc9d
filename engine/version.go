package engine

// Version is the newest game format that this engine reads. It rises when files can express
// more: 1 has lines, ways, cascades and free spins, and 2 adds docs/games/mechanics.md.
// A file of an earlier format draws the same rounds in every later engine.
const Version = 2
