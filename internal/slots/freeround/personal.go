package freeround

import "github.com/slotd/slotd/internal/tenant/personal"

// PersonalData is the merchants' keys of grants, which are often made of the player's id.
var PersonalData = personal.Data{
	Blockers: []personal.Blocker{personal.BlockedBy("free_rounds", "the player has free rounds left; cancel them, or wait for their end",
		`SELECT 1 FROM free_grant FORCE INDEX (free_grant_live) WHERE uid = {uid} AND live_until > NOW(6)`)},
	Parts: []personal.Part{personal.Rows("grants", personal.Batch,
		`SELECT id FROM free_grant FORCE INDEX (free_grant_player) WHERE uid = {uid} AND id > {after} ORDER BY id`,
		`UPDATE free_grant FORCE INDEX (PRIMARY) SET grant_key = CONCAT({alias}, ':', id) WHERE id IN {keys} AND source = 'merchant'`)},
}
