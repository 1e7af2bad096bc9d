package promo

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/refusal"
	"github.com/slotd/slotd/internal/realtime/centrifugo"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// ErrFrozen refuses a frozen player what they would newly earn.
var ErrFrozen = refusal.Forbidden.Errorf("player frozen")

// isFrozen is a condition on player p.
const isFrozen = `(p.frozen OR p.staff_frozen)`

// CheckNotFrozen returns ErrFrozen, or else keeps a freeze waiting until the transaction ends.
// So nothing that it guards commits after a freeze, or an erasure, has been answered.
//
// Rounds need no such check: a freeze takes the wallet's lock, so each was bet before it.
func CheckNotFrozen(ctx context.Context, tx *db.Tx, player ids.Player) error {
	frozen, err := db.One(ctx, tx, db.Value[bool], `SELECT `+isFrozen+` OR p.erased_at IS NOT NULL FROM player p WHERE uid = ? FOR SHARE`, player)
	if err != nil {
		return fmt.Errorf("read the freeze of player %d: %w", player, err)
	}
	if frozen {
		return ErrFrozen
	}
	return nil
}

// listener is the connection that holds a credited session.
type listener struct {
	centrifugo.Listener
	realm  catalog.Realm
	frozen bool
}

// listeners takes an index of session s, and a condition on that and on its player p.
func (n Notifier) listeners(ctx context.Context, index, condition string, args ...any) ([]listener, error) {
	found, err := db.All(ctx, n.DB, func(l *listener) []any {
		return []any{&l.Player, &l.Merchant, &l.Currency, &l.realm, &l.Game, &l.Client, &l.frozen}
	}, `
		SELECT p.uid, p.merchant_id, p.currency, p.realm, s.game_id, s.client, `+isFrozen+`
		FROM session s FORCE INDEX (`+index+`) STRAIGHT_JOIN player p FORCE INDEX (PRIMARY) ON p.uid = s.uid
		WHERE s.status = 'credited' AND `+condition, args...)
	if err != nil {
		return nil, fmt.Errorf("find connected players: %w", err)
	}
	for i, l := range found {
		found[i].PoolOwner = l.realm.PoolOwner(l.Merchant)
	}
	return found, nil
}

func (n Notifier) listenersAmong(ctx context.Context, players []ids.Player) ([]listener, error) {
	if len(players) == 0 {
		return nil, nil
	}
	list, args := db.List(players)
	return n.listeners(ctx, "session_one_open", `s.open_uid IN `+list, args...)
}

// ApplyFreeze mutes a player's connection if they are frozen, and otherwise unmutes it. FollowFreezes mends a failure.
func (n Notifier) ApplyFreeze(ctx context.Context, player ids.Player) {
	n.note(n.applyFreezes(context.WithoutCancel(ctx), []ids.Player{player}))
}

func (n Notifier) applyFreezes(ctx context.Context, players []ids.Player) error {
	found, err := n.listenersAmong(ctx, players)
	for _, l := range found {
		if l.frozen {
			err = errors.Join(err, n.Hub.Mute(ctx, l.Listener))
		} else {
			err = errors.Join(err, n.Hub.Unmute(ctx, l.Listener))
		}
	}
	return err
}

// FollowFreezes holds who is muted against who is frozen, and mends each difference.
// One comes of a lost call to Centrifugo, or of a freeze in the middle of a connect.
func (n Notifier) FollowFreezes(ctx context.Context) error {
	frozen, err := n.listeners(ctx, "session_status", isFrozen)
	if err != nil {
		return err
	}
	games, err := db.All(ctx, n.DB, db.Value[ids.Game], `SELECT id FROM game`)
	if err != nil {
		return fmt.Errorf("list games: %w", err)
	}
	games = append(games, n.Products...)
	muted, err := n.Hub.Muted(ctx, games...)
	if err != nil {
		return err
	}
	// A game's own presence can be large, so it is read only where a frozen player is.
	hearing, err := n.Hub.Presence(ctx, slices.DeleteFunc(games, func(game ids.Game) bool {
		return !slices.ContainsFunc(frozen, func(l listener) bool { return l.Game == game })
	})...)
	if err != nil {
		return err
	}
	var wrong []ids.Player
	for _, l := range frozen {
		if _, hears := hearing[l.Game][l.Client]; hears {
			wrong = append(wrong, l.Player)
		}
		delete(muted, l.Client)
	}
	return n.applyFreezes(ctx, slices.AppendSeq(wrong, maps.Values(muted)))
}
