package histogram

import (
	"fmt"
	"strings"
)

const barWidth = 40

// Summary is a histogram as it is reported. All but the percentiles is exact.
type Summary struct {
	Count  int     `json:"count"`
	MinMs  float64 `json:"minMs"`
	P50Ms  float64 `json:"p50Ms"`
	P90Ms  float64 `json:"p90Ms"`
	P99Ms  float64 `json:"p99Ms"`
	P999Ms float64 `json:"p999Ms"`
	MaxMs  float64 `json:"maxMs"`
	// Bars leaves out the empty ones.
	Bars []Bar `json:"bars"`
}

// Bar counts the durations up to a limit that no earlier bar has counted.
type Bar struct {
	UpToMs float64 `json:"upToMs"`
	Count  int     `json:"count"`
}

// Text draws the histogram under a name. It is empty if nothing was recorded.
func (s Summary) Text(name string) string {
	if s.Count == 0 {
		return ""
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%-9s least %.1f, p50 %.1f, p90 %.1f, p99 %.1f, p99.9 %.1f, most %.1f ms\n",
		name, s.MinMs, s.P50Ms, s.P90Ms, s.P99Ms, s.P999Ms, s.MaxMs)
	for _, bar := range s.Bars {
		length := (bar.Count*barWidth + s.Count - 1) / s.Count // Rounded up, so that a rare stall shows.
		fmt.Fprintf(&text, "  up to %6.0f ms %9d  %s\n", bar.UpToMs, bar.Count, strings.Repeat("#", length))
	}
	return text.String()
}
