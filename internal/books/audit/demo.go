package audit

// demoRules check what the others leave out: a demo's wallet, and the rounds that have no merchant.
// They need not look at pools, levels, statements or feeds, since the other rules hold those against real rounds and entries alone.
var demoRules = []Rule{
	Queries("demo_money_stays_apart", `
		SELECT CONCAT('player ', p.uid, ' is a ', p.realm, ' one, and their wallet is not')
		FROM player p STRAIGHT_JOIN wallet w FORCE INDEX (PRIMARY) ON w.uid = p.uid WHERE w.demo <> (p.realm = 'demo')`, `
		SELECT CONCAT('player ', p.uid, ' is a demo that nothing will remove')
		FROM player p LEFT JOIN demo d FORCE INDEX (PRIMARY) ON d.uid = p.uid WHERE p.realm = 'demo' AND d.uid IS NULL`, `
		SELECT CONCAT('demo ', p.uid, ' has an entry in the real ledger') FROM player p
		WHERE p.realm = 'demo' AND (SELECT id FROM wallet_log l FORCE INDEX (wallet_log_player) WHERE l.uid = p.uid LIMIT 1) IS NOT NULL`, `
		SELECT CONCAT('demo ', p.uid, ' has a session, through which money could reach the merchant') FROM player p
		WHERE p.realm = 'demo' AND (SELECT id FROM session s FORCE INDEX (session_player) WHERE s.uid = p.uid LIMIT 1) IS NOT NULL`, `
		SELECT CONCAT('demo ', p.uid, ' has a payment') FROM player p
		WHERE p.realm = 'demo' AND (SELECT id FROM payment y FORCE INDEX (payment_player) WHERE y.uid = p.uid LIMIT 1) IS NOT NULL`, `
		SELECT CONCAT('demo round ', id, ' moved a water level or earned a rebate')
		FROM round WHERE merchant_id = 0 AND (water_owner IS NOT NULL OR rebate_rate <> 0)`, `
		SELECT CONCAT('play money entry ', l.id, ' belongs to no demo')
		FROM demo_log l LEFT JOIN wallet w FORCE INDEX (PRIMARY) ON w.uid = l.uid AND w.demo WHERE w.uid IS NULL`),

	// A demo's older entries are deleted, so their sum says nothing.
	Queries("balance_is_sum_of_entries", `
		SELECT CONCAT('demo ', w.uid, ' has ', w.balance, ', which is not what its last entry left') FROM wallet w
		WHERE w.demo AND NOT w.balance <=> (SELECT balance_after FROM demo_log l FORCE INDEX (wallet_log_player) WHERE l.uid = w.uid ORDER BY id DESC LIMIT 1)`),
}
