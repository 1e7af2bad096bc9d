package lobby

import (
	"context"

	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/slots/history"
)

type namedRound struct {
	history.Round
	GameName string `json:"gameName"`
}

func (l *Lobby) rounds(ctx context.Context, call playerCall) (named history.Page[namedRound], _ error) {
	page, err := paged(l.historyOf(call.player).Rounds)(ctx, call)
	if err != nil {
		return named, err
	}
	named.Next = page.Next
	for _, round := range page.Items {
		name, err := l.gameName(ctx, call.Merchant, round.Game)
		if err != nil {
			return named, err
		}
		named.Items = append(named.Items, namedRound{round, name})
	}
	return named, nil
}

func (l *Lobby) gameName(ctx context.Context, merchant ids.Merchant, game ids.Game) (string, error) {
	settings, err := l.Catalog.Settings(ctx, merchant, "", game)
	if err != nil {
		return "", err
	}
	return settings.Name, nil
}

type namedEntry struct {
	history.Entry
	Occasion promo.Occasion `json:"promotion,omitzero"`
}

func (l *Lobby) playerStatement(ctx context.Context, call playerCall) (named history.Page[namedEntry], _ error) {
	page, err := paged(l.historyOf(call.player).Statement)(ctx, call)
	if err != nil {
		return named, err
	}
	var payments []promo.PaymentID
	for _, entry := range page.Items {
		if entry.Payment != 0 {
			payments = append(payments, promo.PaymentID(entry.Payment))
		}
	}
	occasions, err := l.Prizes.Occasions(ctx, call.Player, payments)
	named.Next = page.Next
	for _, entry := range page.Items {
		named.Items = append(named.Items, namedEntry{entry, occasions[promo.PaymentID(entry.Payment)]})
	}
	return named, err
}
