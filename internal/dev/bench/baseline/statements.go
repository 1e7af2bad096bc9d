package baseline

import (
	"slices"
	"strconv"
	"strings"
)

const (
	roundOpen, roundSettled = 1, 2
	sessionCredited         = 2
	subjectBet              = -201
	bet                     = 100
	startingBalance         = 1_000_000_000_000
)

// grid is as long as a small game's screen.
var grid = strings.Repeat("7", 150)

type statement struct {
	text string
	args []any
}

func do(text string, args ...any) statement { return statement{text, args} }

func tables() []statement {
	return []statement{
		do(`CREATE TABLE wallet (uid BIGINT NOT NULL, balance BIGINT NOT NULL, PRIMARY KEY (uid))`),
		do(`CREATE TABLE session (uid BIGINT NOT NULL, status INT NOT NULL, PRIMARY KEY (uid))`),
		do(`CREATE TABLE player_game (uid BIGINT NOT NULL, spins BIGINT NOT NULL, PRIMARY KEY (uid))`),
		do(`CREATE TABLE jackpot (id INT NOT NULL, amount BIGINT NOT NULL, PRIMARY KEY (id))`),
		do(`INSERT INTO jackpot (id, amount) VALUES (1, 0)`),
		do(`CREATE TABLE round (
			id         BIGINT NOT NULL PRIMARY KEY,
			uid        BIGINT NOT NULL,
			req_id     VARCHAR(64) NOT NULL,
			status     INT NOT NULL,
			is_open    TINYINT AS (IF(status = ?, 1, NULL)) STORED,
			session_id BIGINT NULL,
			created_at DATETIME(3) NULL,
			updated_at DATETIME(3) NULL,
			UNIQUE KEY round_request (uid, req_id),
			UNIQUE KEY round_one_open (uid, is_open),
			KEY round_time (created_at),
			KEY round_player (uid, created_at),
			KEY round_session (session_id),
			KEY round_overdue (status, updated_at))`, roundOpen),
		do(`CREATE TABLE round_step (
			round_id BIGINT NOT NULL,
			step     INT NOT NULL,
			uid      BIGINT NULL,
			grid     VARCHAR(400) NULL,
			paid_at  DATETIME(3) NULL,
			PRIMARY KEY (round_id, step),
			KEY round_step_player (uid, round_id))`),
		do(`CREATE TABLE wallet_log (
			id         BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
			uid        BIGINT NULL,
			session_id BIGINT NULL,
			subject    INT NULL,
			amount     BIGINT NULL,
			created_at DATETIME(3) NULL,
			KEY wallet_log_player (uid, id),
			KEY wallet_log_session (session_id),
			KEY wallet_log_subject (subject, created_at))`),
	}
}

func newPlayer(uid int) []statement {
	return []statement{
		do(`INSERT INTO wallet (uid, balance) VALUES (?, ?)`, uid, startingBalance),
		do(`INSERT INTO session (uid, status) VALUES (?, ?)`, uid, sessionCredited),
		do(`INSERT INTO player_game (uid, spins) VALUES (?, 0)`, uid),
	}
}

// losingRound is the cheapest round there is: a spin of one step that wins nothing, and its ack.
func losingRound(uid int, id int64) []statement {
	reqID, session := "q"+strconv.FormatInt(id, 10), uid
	readSession := do(`SELECT status FROM session WHERE uid = ? FOR SHARE`, uid)
	findOpenRound := do(`SELECT id FROM round WHERE uid = ? AND is_open = 1`, uid)
	begin := []statement{do(`BEGIN`), do(`SELECT balance FROM wallet WHERE uid = ? FOR UPDATE`, uid), readSession}

	checks := []statement{readSession, do(`SELECT id FROM round WHERE uid = ? AND req_id = ?`, uid, reqID), findOpenRound}
	spin := []statement{
		do(`INSERT INTO round (id, uid, req_id, status, session_id, created_at, updated_at) VALUES (?, ?, ?, ?, ?, NOW(3), NOW(3))`,
			id, uid, reqID, roundOpen, session),
		do(`INSERT INTO round_step (round_id, step, uid, grid) VALUES (?, 0, ?, ?)`, id, uid, grid),
		do(`UPDATE wallet SET balance = balance - ? WHERE uid = ?`, bet, uid),
		do(`INSERT INTO wallet_log (uid, session_id, subject, amount, created_at) VALUES (?, ?, ?, ?, NOW(3))`, uid, session, subjectBet, -bet),
		do(`UPDATE jackpot SET amount = amount + 1 WHERE id = 1`),
		do(`COMMIT`),
	}
	ack := []statement{
		findOpenRound,
		do(`SELECT grid FROM round_step WHERE round_id = ? AND step = 0`, id),
		do(`UPDATE round_step SET paid_at = NOW(3) WHERE round_id = ? AND step = 0`, id),
		do(`UPDATE round SET status = ?, updated_at = NOW(3) WHERE id = ?`, roundSettled, id),
		do(`UPDATE player_game SET spins = spins + 1 WHERE uid = ?`, uid),
		do(`COMMIT`),
	}
	return slices.Concat(checks, begin, spin, begin, ack)
}
