package play

import (
	"context"

	"github.com/slotd/slotd/internal/protocol"
)

// ServeBatch commits requests together, and returns the reply or the error of each.
func (d *Dealer) ServeBatch(ctx context.Context, requests ...Request) (replies []protocol.Payload, refusals []error, _ error) {
	var batch []*turn
	for _, request := range requests {
		t, err := d.prepare(ctx, request)
		if err != nil {
			return nil, nil, err
		}
		batch = append(batch, t)
	}
	err := d.commit(ctx, batch)
	for _, t := range batch {
		replies, refusals = append(replies, t.outcome.reply), append(refusals, t.outcome.err)
	}
	return replies, refusals, err
}
