package chaos

import (
	"context"
	"fmt"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/money"
)

// openCashier gives a merchant a record of its players' deposits. The sandbox keeps none, so it could not say whether one met a crash.
func (r *run) openCashier(ctx context.Context, m *faultyMerchant) error {
	_, err := r.DB.ExecContext(ctx, `CREATE TABLE `+m.Name+`.deposit (
		id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY, player VARCHAR(64) NOT NULL, amount BIGINT NOT NULL)`)
	return err
}

// deposit has a bot pay in at its merchant, which tells slotd once or twice. Whatever of that is lost, the money must end up at the merchant.
func (r *run) deposit(ctx context.Context, p *player) {
	amount := money.Amount(1 + p.dice.IntN(1000))
	_ = r.DB.Tx(ctx, func(_ context.Context, tx *db.Tx) error {
		tx.Write(`UPDATE `+p.merchant.Name+`.account SET balance = balance + ? WHERE player = ?`, amount, p.name)
		tx.Write(`INSERT INTO `+p.merchant.Name+`.deposit (player, amount) VALUES (?, ?)`, p.name, amount)
		return nil
	})
	for range 1 + p.dice.IntN(2) {
		_, _ = ask[struct{}](ctx, r, p.merchant, "top_up", fmt.Sprintf(`"merchant_uid": %q`, p.name))
	}
}
