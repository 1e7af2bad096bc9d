package luckydraw

import "time"

// canUse reports whether a player who came every day until a campaign's end could take so many
// draws on top of those that they hold. A day's free draws go first, and spend the same quotas.
func (a *account) canUse(more int64, c *campaign) bool {
	wanted, future := a.draws+more, *a
	for day := a.now.Truncate(24 * time.Hour); day.Before(c.to); {
		left, tightest := future.allowance(c.Quota)
		if earned := left - max(c.FreeDaily-future.freeUsed, 0); earned > 0 {
			wanted, future.taken, future.thisMonth = wanted-earned, future.taken+left, future.thisMonth+left
		} else if tightest == "total" || (future.today == 0 && tightest == "daily") {
			return false // No later day will be better.
		}
		if wanted <= 0 {
			return true
		}
		future.today, future.freeUsed = 0, 0
		if day = day.AddDate(0, 0, 1); day.Day() == 1 {
			future.thisMonth = 0
		}
	}
	return false
}
