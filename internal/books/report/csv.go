package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"

	"github.com/slotd/slotd/internal/base/spreadsheet"
)

// byteOrderMark tells a spreadsheet that the file is UTF-8.
const byteOrderMark = "\uFEFF"

type cell struct{ column, value string }

// WriteCSV writes a row for each day, with amounts in minor units.
func (s Statement) WriteCSV(w io.Writer) error {
	var rows [][]string
	for i, d := range append([]Day{{}}, s.Days...) {
		var row []string
		for _, c := range s.cells(d) {
			if i == 0 {
				c.value = c.column
			}
			row = append(row, c.value)
		}
		rows = append(rows, row)
	}
	return WriteRows(w, rows)
}

// WriteRows writes CSV as a spreadsheet expects it. Whatever people have typed must have been through [spreadsheet.AsText].
func WriteRows(w io.Writer, rows [][]string) error {
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	return out.WriteAll(rows)
}

func (s Statement) cells(d Day) []cell {
	unpaid := ""
	if d.OpenRounds.UnpaidWins != nil {
		unpaid = fmt.Sprint(*d.OpenRounds.UnpaidWins)
	}
	cells := []cell{
		{"date", d.Date},
		{"merchant", spreadsheet.AsText(s.Name)},
		{"currency", s.Currency},
		{"final", fmt.Sprint(d.Final)},
		number("opening", d.Opening), number("in", d.In), number("out", d.Out), number("bets", d.Bets), number("wins", d.Wins),
		number("prizes", d.Prizes), number("adjustments", d.Adjustments), number("closing", d.Closing),
	}
	var figures []cell // These go last, so that no released column moves.
	for _, line := range s.lines {
		if c := number(line.Column, d.Lines[line.Field]); line.Subject == 0 {
			figures = append(figures, c)
		} else {
			cells = append(cells, c)
		}
	}
	cells = append(cells,
		number("jackpot_contributions", d.JackpotContributions), number("jackpot_wins", d.JackpotWins),
		number("open_rounds", d.OpenRounds.Count), number("open_round_bets", d.OpenRounds.Bets),
		cell{"open_round_unpaid_wins", unpaid})
	return slices.Concat(d.Booked.cells(cells, "booked"), d.InFlight.cells(nil, "in_flight"), figures, d.FreeRounds.cells(),
		d.Booked.seamlessCells("booked"), d.InFlight.seamlessCells("in_flight"), []cell{number("open_round_wins_to_send", d.OpenRounds.WinsToSend), number("lost_play", d.LostPlay)})
}

func (t Transfers) seamlessCells(state string) []cell {
	return slices.Concat(t.Bets.cells("bets_"+state), t.Wins.cells("wins_"+state), t.Rollbacks.cells("rollbacks_"+state), t.Refunds.cells("refunds_"+state))
}

func (t Total) cells(column string) []cell {
	return []cell{number(column, t.Count), number(column+"_amount", t.Amount)}
}

func (t Transfers) cells(cells []cell, state string) []cell {
	return slices.Concat(cells, t.Deposits.cells("deposits_"+state), t.Cashouts.cells("cashouts_"+state), t.Rebates.cells("rebates_"+state))
}

func number[T ~int64](column string, n T) cell { return cell{column, fmt.Sprint(int64(n))} }
