// Package histogram counts durations in a fixed amount of memory, and gives their percentiles to within 1%.
package histogram

import (
	"math"
	"slices"
	"sync"
	"time"
)

const (
	// Each bucket is 2% wider than the last, so its middle is within 1% of all that it holds.
	growth = 1.02
	// These reach from a nanosecond to beyond a day.
	buckets = 1700
)

var logGrowth = math.Log(growth)

// barLimitsMs are the round figures at which a Summary's bars end.
var barLimitsMs = [...]float64{1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 3e3, 4e3, 5e3, 1e4, 2e4, 5e4, 1e5}

// Histogram is ready to use when zero, by any number of goroutines.
type Histogram struct {
	mu          sync.Mutex
	count       int
	least, most time.Duration
	buckets     [buckets]int
	bars        [len(barLimitsMs) + 1]int
}

// Record counts one duration.
func (h *Histogram) Record(d time.Duration) {
	bucket := min(int(math.Log(float64(max(d, 1)))/logGrowth), buckets-1)
	bar, _ := slices.BinarySearch(barLimitsMs[:], float64(d)/float64(time.Millisecond))

	h.mu.Lock()
	defer h.mu.Unlock()
	if h.count == 0 {
		h.least, h.most = d, d
	}
	h.count, h.least, h.most = h.count+1, min(h.least, d), max(h.most, d)
	h.buckets[bucket]++
	h.bars[bar]++
}

// Summary describes what has been recorded so far.
func (h *Histogram) Summary() Summary {
	h.mu.Lock()
	defer h.mu.Unlock()
	s := Summary{
		Count: h.count, MinMs: ms(h.least), MaxMs: ms(h.most),
		P50Ms: ms(h.at(500)), P90Ms: ms(h.at(900)), P99Ms: ms(h.at(990)), P999Ms: ms(h.at(999)),
	}
	for i, count := range h.bars {
		switch {
		case count == 0:
		case i < len(barLimitsMs):
			s.Bars = append(s.Bars, Bar{barLimitsMs[i], count})
		default:
			s.Bars = append(s.Bars, Bar{math.Ceil(s.MaxMs), count})
		}
	}
	return s
}

// at goes by nearest rank, so the 99th percentile of 50 times is the longest.
func (h *Histogram) at(perMille int) time.Duration {
	rank := (h.count*perMille + 999) / 1000
	if rank == h.count {
		return h.most
	}
	bucket := 0
	for ; rank > h.buckets[bucket]; bucket++ {
		rank -= h.buckets[bucket]
	}
	middle := time.Duration(math.Pow(growth, float64(bucket)+0.5))
	return min(max(middle, h.least), h.most)
}

func ms(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
