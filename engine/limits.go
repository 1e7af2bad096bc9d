package engine

import "github.com/slotd/slotd/engine/internal/jsonfile"

const (
	// MaxBet is the largest bet of any game, in minor units.
	MaxBet int64 = 1_000_000_000

	// MaxWin is the most that a round wins, the jackpot apart. It ends and
	// clips a round as maxWinX does, where that is absent or larger.
	MaxWin int64 = 100_000_000_000_000

	// MaxSteps is the number of steps after which a round ends.
	MaxSteps = 5000

	// MaxRoundBytes is the size, as an [Outline] gives it, that [Table.CheckRoundSize] holds rounds to.
	MaxRoundBytes = 16 << 20

	// MaxFileBytes is the size limit of a paytable file and of a strips file. It holds maxCells of the longest name.
	MaxFileBytes = jsonfile.MaxBytes

	// MaxStripLength is the most cells that a reel can have.
	MaxStripLength = 1000
)

// The limits on a game's shape. A screen of 8×8 fits the bits of a cellSet.
const (
	maxRows        = 8
	minCols        = 3
	maxCols        = 8
	maxSymbols     = 64
	maxPaylines    = 256
	maxTables      = 48
	maxMultipliers = 64
	maxValues      = 64 // of a draw by weight, and prizes of a bonus
	maxScatters    = 5
	maxRespins     = 10
	maxBetModes    = 4
	maxCells       = 400_000 // on all the strips of a file
)

// The limits on a game's numbers. At the smallest bet a screen pays less than
// 2^55 before its multiplier (8^8 ways of maxPay, and scatters of maxPay ×
// maxBetUnits), so only scaling by the bet and the multiplier needs a guard.
const (
	maxPay        = 1_000_000_000
	maxBetUnits   = 10_000
	maxMultiplier = 10_000
	maxFactor     = 1_000_000_000 // of multipliers together
	maxWeight     = 1_000_000
	maxCost       = 1_000_000
	certain       = 10_000 // as a chance
	maxFreeSpins  = 10_000
	maxVersion    = 1_000_000_000
	maxStatistic  = 1<<53 - 1
)
