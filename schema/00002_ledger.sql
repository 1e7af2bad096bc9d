-- Balances and the entries that explain them.

-- +goose NO TRANSACTION
-- +goose Up
CREATE TABLE IF NOT EXISTS subject (
  code        SMALLINT NOT NULL PRIMARY KEY COMMENT 'its sign is the sign of the amount',
  name        VARCHAR(32) NOT NULL,
  cause       ENUM('session', 'round', 'payment') NOT NULL COMMENT 'what wallet_log.cause_id names',
  in_turnover BOOLEAN NOT NULL,
  show_player BOOLEAN NOT NULL,
  UNIQUE KEY subject_name (name),
  CONSTRAINT subject_code CHECK (ABS(code) BETWEEN 100 AND 999)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

INSERT INTO subject (code, name, cause, in_turnover, show_player) VALUES
  ( 101, 'deposit',        'session', FALSE, TRUE),
  (-101, 'cashout',        'session', FALSE, TRUE),
  (-201, 'bet',            'round',   TRUE,  TRUE),
  ( 201, 'win',            'round',   FALSE, TRUE),
  ( 202, 'jackpot',        'round',   FALSE, TRUE),
  ( 301, 'gift',           'payment', FALSE, TRUE),
  ( 302, 'compensation',   'payment', FALSE, TRUE),
  ( 303, 'adjustment_in',  'payment', FALSE, TRUE),
  (-303, 'adjustment_out', 'payment', FALSE, TRUE)
ON DUPLICATE KEY UPDATE code = code;

-- This row's lock orders everything about its player.
CREATE TABLE IF NOT EXISTS wallet (
  uid          BIGINT NOT NULL PRIMARY KEY,
  balance      BIGINT NOT NULL DEFAULT 0,
  play_net     BIGINT NOT NULL DEFAULT 0 COMMENT 'all paid wins less all bets',
  day          DATE NOT NULL DEFAULT '2000-01-01' COMMENT 'of the latest change',
  midnight_net BIGINT NOT NULL DEFAULT 0 COMMENT 'play_net as that day began',
  last_bet_at  DATETIME(6) NOT NULL DEFAULT '2000-01-01',
  rebate_owed  BIGINT NOT NULL DEFAULT 0 COMMENT 'in 1/10000 units; no part of the balance',
  CONSTRAINT wallet_player FOREIGN KEY (uid) REFERENCES player (uid),
  CONSTRAINT wallet_balance CHECK (balance BETWEEN 0 AND 9007199254740991),
  CONSTRAINT wallet_rebate CHECK (rebate_owed >= 0)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Append-only. The key on the cause makes MySQL itself refuse a second payment.
CREATE TABLE IF NOT EXISTS wallet_log (
  id            BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  uid           BIGINT NOT NULL,
  session_id    BIGINT NOT NULL,
  subject_code  SMALLINT NOT NULL,
  cause_id      BIGINT NOT NULL,
  cause_step    SMALLINT NOT NULL COMMENT 'the step of a round; otherwise 0',
  amount        BIGINT NOT NULL,
  balance_after BIGINT NOT NULL,
  created_at    DATETIME(6) NOT NULL,
  UNIQUE KEY wallet_log_cause (subject_code, cause_id, cause_step),
  KEY wallet_log_player (uid, id),
  CONSTRAINT wallet_log_subject FOREIGN KEY (subject_code) REFERENCES subject (code),
  CONSTRAINT wallet_log_sign CHECK (SIGN(amount) = SIGN(subject_code)),
  CONSTRAINT wallet_log_balance CHECK (balance_after >= 0)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;
