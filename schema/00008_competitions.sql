-- Tournaments and daily boards. Both follow their merchant's feed of finished
-- rounds, so a spin writes to none of these tables.

-- +goose NO TRANSACTION
-- +goose Up
INSERT INTO subject (code, name, cause, in_turnover, show_player) VALUES
  (401, 'tournament_prize', 'payment', FALSE, TRUE),
  (402, 'board_reward',     'payment', FALSE, TRUE)
ON DUPLICATE KEY UPDATE code = code;

-- This row's lock orders everything about its tournament.
CREATE TABLE IF NOT EXISTS tournament (
  id          BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  uuid        CHAR(36) NOT NULL COMMENT 'unlike id, never issued again after a restore',
  merchant_id BIGINT NOT NULL,
  plan        JSON NOT NULL COMMENT 'never changed',
  status      ENUM('scheduled', 'running', 'settled', 'cancelled') NOT NULL,
  starts_at   DATETIME(6) NOT NULL,
  ends_at     DATETIME(6) NOT NULL COMMENT 'earlier than planned if staff settled it early',
  feed_cursor BIGINT NOT NULL,
  sealed_at   DATETIME(6) NULL COMMENT 'by when every round that counts had finished',
  counted     BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'no score will change again',
  entrants    BIGINT NOT NULL DEFAULT 0 COMMENT 'the entries with a score',
  version     BIGINT NOT NULL DEFAULT 0 COMMENT 'counts the changes to its entries',
  due_at      DATETIME(6) NULL COMMENT 'when its workflow acts next; NULL once all is paid, or it is cancelled',
  shown_until DATETIME(6) NOT NULL COMMENT 'a day after it was settled or cancelled',
  created_at  DATETIME(6) NOT NULL,
  KEY tournament_merchant (merchant_id, shown_until),
  KEY tournament_due (due_at),
  KEY tournament_shown (shown_until),
  CONSTRAINT tournament_window CHECK (starts_at <= ends_at),
  CONSTRAINT tournament_settled_is_counted CHECK (status <> 'settled' OR counted)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS tournament_entry (
  tournament_id BIGINT NOT NULL,
  uid           BIGINT NOT NULL,
  score         BIGINT NOT NULL,
  reached_at    DATETIME(6) NOT NULL COMMENT 'when the round began, or the event came, that made it so',
  counted       INT NOT NULL COMMENT 'rounds in a sum, or events',
  last_at       DATETIME(6) NOT NULL COMMENT 'when the last round in a sum began',
  version       BIGINT NOT NULL COMMENT 'tournament.version at its latest change; Redis catches up by it',
  PRIMARY KEY (tournament_id, uid),
  KEY tournament_entry_rank (tournament_id, score DESC, reached_at, uid),
  KEY tournament_entry_version (tournament_id, version)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- The rounds in a sum. One that is still open holds its place with a multiple of 0.
CREATE TABLE IF NOT EXISTS tournament_round (
  tournament_id BIGINT NOT NULL,
  uid           BIGINT NOT NULL,
  started_at    DATETIME(6) NOT NULL,
  round_id      BIGINT NOT NULL,
  multiple      BIGINT NOT NULL COMMENT '100 is a win of the bet',
  PRIMARY KEY (tournament_id, uid, started_at, round_id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS tournament_event (
  tournament_id BIGINT NOT NULL,
  event_id      VARCHAR(64) NOT NULL,
  uid           BIGINT NOT NULL,
  created_at    DATETIME(6) NOT NULL,
  PRIMARY KEY (tournament_id, event_id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Written with their payments, in the transaction that settles the tournament.
CREATE TABLE IF NOT EXISTS tournament_prize (
  tournament_id BIGINT NOT NULL,
  place         INT NOT NULL,
  uid           BIGINT NOT NULL,
  payment_key   VARCHAR(100) NOT NULL,
  PRIMARY KEY (tournament_id, place),
  UNIQUE KEY tournament_prize_once (payment_key)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS board_rules (
  merchant_id BIGINT NOT NULL PRIMARY KEY,
  rules       JSON NOT NULL COMMENT 'for days that have not begun',
  CONSTRAINT board_rules_merchant FOREIGN KEY (merchant_id) REFERENCES merchant (id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Made by the day's first attempt. This row's lock orders everything about its four boards.
CREATE TABLE IF NOT EXISTS board_day (
  id          BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  merchant_id BIGINT NOT NULL,
  day         DATE NOT NULL,
  rules       JSON NOT NULL COMMENT 'never changed',
  entries     BIGINT NOT NULL DEFAULT 0 COMMENT 'the last entry_no given out',
  generation  BIGINT NOT NULL DEFAULT 0 COMMENT 'the one that is published; 0 has no rows',
  feed_cursor BIGINT NOT NULL,
  sealed_at   DATETIME(6) NULL COMMENT 'by when every round that counts had finished',
  counted     BOOLEAN NOT NULL DEFAULT FALSE,
  due_at      DATETIME(6) NULL COMMENT 'when its workflow acts next; NULL once frozen',
  UNIQUE KEY board_day_once (merchant_id, day),
  KEY board_day_due (due_at),
  CONSTRAINT board_day_frozen_is_counted CHECK (due_at IS NOT NULL OR counted)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS board_attempt (
  id          BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  day_id      BIGINT NOT NULL,
  uid         BIGINT NOT NULL,
  tier        ENUM('easy', 'medium', 'expert') NOT NULL,
  number      TINYINT NOT NULL,
  entry_no    BIGINT NOT NULL COMMENT 'players are numbered by their first attempt of the day',
  status      ENUM('running', 'verifying', 'verified', 'rejected', 'withdrawn') NOT NULL,
  started_at  DATETIME(6) NOT NULL,
  ends_at     DATETIME(6) NOT NULL COMMENT 'midnight, or the start of the next attempt',
  after_entry BIGINT NOT NULL COMMENT 'its bets come after this row of wallet_log',
  cost        INT NOT NULL DEFAULT 0 COMMENT 'its rounds so far',
  round_id    BIGINT NULL COMMENT 'the winning round',
  finished_at DATETIME(6) NULL COMMENT 'when that began',
  payment_key VARCHAR(100) NULL COMMENT 'of the reward, if this attempt earned it',
  UNIQUE KEY board_attempt_once (day_id, uid, tier, number),
  UNIQUE KEY board_attempt_reward (payment_key),
  KEY board_attempt_status (day_id, status),
  CONSTRAINT board_attempt_three CHECK (number BETWEEN 1 AND 3),
  CONSTRAINT board_attempt_won CHECK ((status = 'running') = (round_id IS NULL))
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Everybody's best verified result, from which the boards are filled.
CREATE TABLE IF NOT EXISTS board_best (
  day_id       BIGINT NOT NULL,
  uid          BIGINT NOT NULL,
  board        ENUM('easy', 'medium', 'expert', 'overall') NOT NULL,
  cost         INT NOT NULL,
  finished_at  DATETIME(6) NOT NULL,
  entry_no     BIGINT NOT NULL,
  attempts     JSON NOT NULL COMMENT 'the ids of one, or for overall of three',
  gain         INT NOT NULL COMMENT 'the rounds that it saved on the best before it',
  place_before INT NOT NULL COMMENT 'where that one stood; 0 without one',
  PRIMARY KEY (day_id, uid, board),
  KEY board_best_rank (day_id, board, cost, finished_at, entry_no)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- A generation has all four boards, is written whole, and is never changed.
CREATE TABLE IF NOT EXISTS board_place (
  day_id      BIGINT NOT NULL,
  generation  BIGINT NOT NULL,
  board       ENUM('easy', 'medium', 'expert', 'overall') NOT NULL,
  place       TINYINT NOT NULL,
  uid         BIGINT NOT NULL,
  name        VARCHAR(8) NOT NULL COMMENT 'masked',
  cost        INT NOT NULL,
  finished_at DATETIME(6) NOT NULL,
  attempts    JSON NOT NULL,
  PRIMARY KEY (day_id, generation, board, place),
  UNIQUE KEY board_place_one_each (day_id, generation, board, uid),
  CONSTRAINT board_place_ten CHECK (place BETWEEN 1 AND 10),
  CONSTRAINT board_place_shape CHECK (JSON_LENGTH(attempts) = IF(board = 'overall', 3, 1))
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- On an attempt and not on a place, so that it shows on every board that lists it.
CREATE TABLE IF NOT EXISTS board_note (
  attempt_id       BIGINT NOT NULL,
  text             VARCHAR(200) NOT NULL,
  withdraws_replay BOOLEAN NOT NULL,
  created_at       DATETIME(6) NOT NULL DEFAULT NOW(6),
  PRIMARY KEY (attempt_id, text)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;
