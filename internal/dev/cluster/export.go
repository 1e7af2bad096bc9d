package cluster

import (
	"context"
	"fmt"
	"strings"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/base/ids"
)

// Export returns a merchant's books as CSV, in the order of booking. Its players' names must need no quotes.
func (r *Cluster) Export(ctx context.Context, m *Merchant) (string, error) {
	type line struct {
		id           ids.Transfer
		player, rest string
	}
	lines, err := db.All(ctx, r.DB, func(l *line) []any { return []any{&l.id, &l.player, &l.rest} }, `
		SELECT req_id, player, CONCAT_WS(',', action, status, amount, COALESCE(currency, IF(balance IS NULL, '', 'USD')), DATE_FORMAT(created_at, '%Y-%m-%dT%TZ'))
		FROM `+m.Name+`.transfer LEFT JOIN `+m.Name+`.account USING (player) LEFT JOIN `+m.Name+`.account_currency USING (player) ORDER BY created_at, id`)
	if err != nil {
		return "", fmt.Errorf("read the books of %s: %w", m.Name, err)
	}
	// The sandbox's books do not keep a credit's kind.
	kinds, looked := map[ids.Transfer]string{}, map[string]bool{}
	var text strings.Builder
	text.WriteString("req_id,merchant_uid,kind,action,status,amount_minor,currency,date\n")
	for _, l := range lines {
		if !looked[l.player] {
			looked[l.player] = true
			for _, call := range m.Calls(l.player) {
				if call.Kind != "" {
					kinds[call.ReqID] = call.Kind
				}
			}
		}
		fmt.Fprintf(&text, "%s,%s,%s,%s\n", l.id, l.player, kinds[l.id], l.rest)
	}
	return text.String(), nil
}
