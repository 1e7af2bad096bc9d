package office

import (
	"context"

	"github.com/slotd/slotd/internal/base/db"
	"github.com/slotd/slotd/internal/promo/board"
	"github.com/slotd/slotd/internal/promo/luckydraw"
	"github.com/slotd/slotd/internal/promo/tournament"
	"github.com/slotd/slotd/internal/tenant/auditlog"
)

// A promotion could be cut to fit an accomplice. So it needs a second person if
// one player could get more from it in a day than one of the staff may give them.

type newTournament tournament.Plan

// CreateTournament asks for a tournament.
func (o *Office) CreateTournament(ctx context.Context, by auditlog.Author, key string, p tournament.Plan) (Request, error) {
	return o.submit(ctx, by, key, KindTournament, (*newTournament)(&p))
}

func (n *newTournament) validate(ctx context.Context, o *Office, tx *db.Tx, _ Request) (bool, error) {
	mostForOne, err := tournament.Validate(ctx, tx, tournament.Plan(*n))
	return mostForOne > o.ApprovalLimit, err
}

func (n *newTournament) execute(ctx context.Context, _ *Office, tx *db.Tx, r Request) error {
	_, err := tournament.Create(ctx, tx, r.Asked, tournament.Plan(*n))
	return err
}

type boardSetup board.Setup

// ConfigureBoards asks for new rules for a merchant's boards.
func (o *Office) ConfigureBoards(ctx context.Context, by auditlog.Author, key string, s board.Setup) (Request, error) {
	return o.submit(ctx, by, key, KindBoards, (*boardSetup)(&s))
}

func (s *boardSetup) validate(ctx context.Context, o *Office, tx *db.Tx, _ Request) (bool, error) {
	mostForOne, err := board.Validate(ctx, tx, board.Setup(*s))
	return mostForOne > o.ApprovalLimit, err
}

func (s *boardSetup) execute(ctx context.Context, _ *Office, tx *db.Tx, r Request) error {
	return board.Configure(ctx, tx, r.Asked, board.Setup(*s))
}

type campaignDraft luckydraw.Draft

// SaveCampaign asks for a new campaign, or a new version of one.
func (o *Office) SaveCampaign(ctx context.Context, by auditlog.Author, key string, d luckydraw.Draft) (Request, error) {
	return o.submit(ctx, by, key, KindCampaign, (*campaignDraft)(&d))
}

func (d *campaignDraft) validate(ctx context.Context, o *Office, tx *db.Tx, _ Request) (bool, error) {
	mostForOne, err := luckydraw.Validate(ctx, tx, luckydraw.Draft(*d))
	return mostForOne > o.ApprovalLimit, err
}

func (d *campaignDraft) execute(ctx context.Context, _ *Office, tx *db.Tx, r Request) error {
	_, err := luckydraw.Save(ctx, tx, r.Asked, luckydraw.Draft(*d))
	return err
}
