package seeds

import "github.com/slotd/slotd/internal/tenant/personal"

// PersonalData is the client seeds, which players type. Without one, its rounds still follow from their keys, but those keys can no longer be verified.
var PersonalData = personal.Data{Parts: []personal.Part{personal.Rows("client seeds", personal.Batch,
	`SELECT id FROM fair_seed FORCE INDEX (fair_seed_player) WHERE uid = {uid} AND client_seed IS NOT NULL AND id > {after} ORDER BY id`,
	`UPDATE fair_seed FORCE INDEX (PRIMARY) SET client_seed = '' WHERE id IN {keys}`)}}
