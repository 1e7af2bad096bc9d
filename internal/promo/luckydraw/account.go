package luckydraw

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
	"github.com/slotd/slotd/internal/base/money"
	"github.com/slotd/slotd/internal/promo"
	"github.com/slotd/slotd/internal/tenant/catalog"
)

// maxPoints is where an account stops earning, which keeps it exact in JSON.
const maxPoints = 1_000_000_000_000_000

// account is a player's row in a campaign, as of now.
type account struct {
	campaign                          CampaignID
	player                            ids.Player
	points, lifetime, draws           int64
	turnover                          money.Amount
	taken, thisMonth, today, freeUsed int64
	now                               time.Time
}

// readAccounts lets the counts of a day or a month that is over read as zero.
func readAccounts(ctx context.Context, r db.Reader, campaign CampaignID, players ...ids.Player) ([]account, error) {
	list, args := db.List(players)
	accounts, err := db.All(ctx, r, func(a *account) []any {
		return []any{&a.campaign, &a.player, &a.points, &a.lifetime, &a.draws, &a.turnover, &a.taken, &a.thisMonth, &a.today, &a.freeUsed, &a.now}
	}, `
		SELECT campaign_id, uid, points, lifetime_points, draws, turnover, taken, IF(LAST_DAY(day) < CURDATE(), 0, taken_in_month),
			IF(day < CURDATE(), 0, taken_on_day), IF(day < CURDATE(), 0, free_on_day), NOW(6)
		FROM draw_account FORCE INDEX (PRIMARY) WHERE uid IN `+list+` AND campaign_id = ? ORDER BY uid`, append(args, campaign)...)
	if err != nil {
		return nil, fmt.Errorf("read accounts: %w", err)
	}
	return accounts, nil
}

// lockAccounts makes those that are missing. The players are in key order, so two transactions cannot deadlock.
func lockAccounts(ctx context.Context, tx *db.Tx, campaign CampaignID, players ...ids.Player) ([]account, error) {
	for _, player := range players {
		// This takes the lock, so the read that follows has the time after the wait.
		tx.Upsert(`draw_account (campaign_id, uid)`, `uid = draw_account.uid`, campaign, player)
	}
	return readAccounts(ctx, tx, campaign, players...)
}

func (a *account) save(tx *db.Tx) {
	tx.Upsert(`draw_account (campaign_id, uid, points, lifetime_points, draws, turnover, taken, day, taken_in_month, taken_on_day, free_on_day)`, `
		points = new.points, lifetime_points = new.lifetime_points, draws = new.draws, turnover = new.turnover, taken = new.taken,
		day = GREATEST(draw_account.day, new.day), taken_in_month = new.taken_in_month, taken_on_day = new.taken_on_day, free_on_day = new.free_on_day`,
		a.campaign, a.player, a.points, a.lifetime, a.draws, a.turnover, a.taken, a.date(), a.thisMonth, a.today, a.freeUsed)
}

func (a *account) date() string { return a.now.Format(time.DateOnly) }

// allowance returns how many more draws the quotas allow now, and the name of the one that allows fewest.
func (a *account) allowance(q Quota) (left int64, tightest string) {
	left = math.MaxInt64
	for _, limit := range []struct {
		name       string
		most, used int64
	}{{"total", q.Total, a.taken}, {"monthly", q.Monthly, a.thisMonth}, {"daily", q.Daily, a.today}} {
		if rest := max(limit.most-limit.used, 0); limit.most > 0 && rest < left {
			left, tightest = rest, limit.name
		}
	}
	return left, tightest
}

// roomFor returns how many units of a SKU the player could still use up within the total quota.
func (a *account) roomFor(sku *SKU, q Quota) int64 {
	most := q.Total
	if most == 0 {
		most = maxPoints
	}
	return max(most-a.taken-a.draws, 0) / sku.Draws
}

// Line is one change to an account.
type Line struct {
	Cause Cause `json:"cause"`
	// Detail is the kind of an event, the code of what was bought or won, or "free" for a free draw.
	Detail string `json:"detail"`
	Points int64  `json:"points"`
	Draws  int64  `json:"draws"`
	SKU    string `json:"sku,omitzero"`
	Units  int64  `json:"units,omitzero"`

	key  string
	part int
}

// post is the only way in which points or draws change. The caller then saves the account.
func (a *account) post(tx *db.Tx, l Line) Line {
	l.Points = min(l.Points, maxPoints-a.lifetime)
	a.points, a.lifetime, a.draws = a.points+l.Points, a.lifetime+max(l.Points, 0), a.draws+l.Draws
	tx.Insert(`draw_ledger (campaign_id, uid, cause, line_key, part, detail, points, draws, sku, units, created_at)`,
		a.campaign, a.player, l.Cause, l.key, l.part, l.Detail, l.Points, l.Draws, l.SKU, l.Units, a.now)
	return l
}

// Entry is a Line in a player's history.
type Entry struct {
	ID       int64      `json:"id"`
	Campaign CampaignID `json:"campaignId"`
	At       time.Time  `json:"at"`
	Line
	player ids.Player
}

const selectEntry = `SELECT id, campaign_id, uid, created_at, cause, detail, points, draws, sku, units FROM draw_ledger `

func entryFields(e *Entry) []any {
	return []any{&e.ID, &e.Campaign, &e.player, &e.At, &e.Cause, &e.Detail, &e.Points, &e.Draws, &e.SKU, &e.Units}
}

func linesOf(ctx context.Context, r db.Reader, campaign CampaignID, cause Cause, key string) ([]Entry, error) {
	entries, err := db.All(ctx, r, entryFields,
		selectEntry+`FORCE INDEX (draw_ledger_once) WHERE campaign_id = ? AND cause = ? AND line_key = ?`, campaign, cause, key)
	if err != nil {
		return nil, fmt.Errorf("read the ledger: %w", err)
	}
	return entries, nil
}

// Ledger is a page of a player's entries.
type Ledger = db.Page[Entry]

// Ledger returns a page of a player's lines in all campaigns, newest first.
func (cs *Campaigns) Ledger(ctx context.Context, player ids.Player, before int64) (Ledger, error) {
	page, err := db.PageBefore(ctx, cs.DB, before, func(e Entry) int64 { return e.ID }, entryFields,
		selectEntry+`FORCE INDEX (draw_ledger_player) WHERE uid = ? AND id < ? ORDER BY id DESC LIMIT ?`, player)
	if err != nil {
		return page, fmt.Errorf("read the lucky-draw ledger of player %d: %w", player, err)
	}
	return page, nil
}

// lockedAccount is a transaction that holds one player's account.
type lockedAccount struct {
	tx *db.Tx
	*campaign
	account *account
}

// checkMayEarn guards all that a request newly gives. An order that is paid for, and an award, are won already.
func (locked lockedAccount) checkMayEarn(ctx context.Context) error {
	if err := locked.checkOpen(locked.account.now); err != nil {
		return err
	}
	return promo.CheckNotFrozen(ctx, locked.tx, locked.account.player)
}

// openAccount commits a missing account by itself. Made by a request that is then refused, it would deadlock those that wait for it.
func (cs *Campaigns) openAccount(ctx context.Context, id CampaignID, player catalog.Player) error {
	if found, err := readAccounts(ctx, cs.DB, id, player.ID); err != nil || len(found) > 0 {
		return err
	}
	if _, err := cs.plans.findFor(ctx, cs.DB, id, player); err != nil {
		return err
	}
	return cs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		_, err := lockAccounts(ctx, tx, id, player.ID)
		return err
	})
}

// withAccount runs one step under a player's lock, and saves the account.
func (cs *Campaigns) withAccount(ctx context.Context, id CampaignID, player catalog.Player, step func(context.Context, lockedAccount) error) error {
	if err := cs.openAccount(ctx, id, player); err != nil {
		return err
	}
	return cs.DB.Tx(ctx, func(ctx context.Context, tx *db.Tx) error {
		accounts, err := lockAccounts(ctx, tx, id, player.ID)
		if err != nil {
			return err
		}
		c, err := cs.plans.findFor(ctx, tx, id, player)
		if err != nil {
			return err
		}
		if err := step(ctx, lockedAccount{tx, c, &accounts[0]}); err != nil {
			return err
		}
		accounts[0].save(tx)
		return nil
	})
}
