package invoice

import (
	"fmt"
	"io"
	"math/big"

	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/base/spreadsheet"
	"github.com/slotd/slotd/internal/books/report"
)

// line is a row of the CSV.
type line struct {
	name, about string
	amount      money.Amount
}

// WriteCSV writes a row for each figure. It gives each amount twice, such as 1250 minor units and 12.50 major ones.
func (v Invoice) WriteCSV(w io.Writer) error {
	status := "closed"
	if v.ClosedAt.IsZero() {
		status = "preview"
	}
	rows := [][]string{{"invoice", "status", "merchant", "month", "line", "about", "currency", "decimals", "amount_in_minor_units", "amount_in_major_units"}}
	for _, s := range v.Sections {
		unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(s.Decimals)), nil)
		for _, l := range s.lines(v.Terms) {
			major := new(big.Rat).SetFrac(big.NewInt(int64(l.amount)), unit).FloatString(s.Decimals)
			rows = append(rows, []string{
				v.Number, status, spreadsheet.AsText(v.Name), v.Month.String(), l.name, spreadsheet.AsText(l.about), s.Currency, fmt.Sprint(s.Decimals), fmt.Sprint(l.amount), major,
			})
		}
	}
	return report.WriteRows(w, rows)
}

func (s *Section) lines(t Terms) (all []line) {
	for _, g := range s.Games {
		game := string(g.Game)
		all = append(all, line{"game_bets", game, g.Bets}, line{"game_wins", game, g.Wins}, line{"game_revenue", game, g.Revenue})
	}
	all = append(all, line{"bets", "", s.Bets}, line{"wins", "", s.Wins}, line{"revenue", "", s.Revenue},
		line{"jackpot_wins", "", s.JackpotWins}, line{"jackpot_contributions", "", s.JackpotContributions}, line{"debts_collected", "", s.DebtsCollected})
	for _, c := range s.costs(t) {
		all = append(all, line{c.name, string(c.bearer), c.amount})
	}
	all = append(all, line{"free_rounds_over_cap", t.FreeRoundsCap.Percent(), s.FreeRoundsOverCap},
		line{"shared_costs", "", s.SharedCosts}, line{"loss_brought_forward", "", s.LossBroughtForward},
		line{"net_revenue", "", s.NetRevenue}, line{"loss_carried_forward", "", s.LossCarriedForward},
		line{"share", t.RevenueShare.Percent(), s.Share}, line{"house_costs", "", s.HouseCosts})
	for _, c := range s.Corrections {
		all = append(all, line{"correction", fmt.Sprint(c.Corrects, ": ", c.Note), c.Amount})
	}
	return append(all, line{"due", "", s.Due})
}
