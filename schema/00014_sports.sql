-- Fixed-odds bets: what is offered, what the feed has said of it, and the bets with their money.

-- +goose NO TRANSACTION
-- +goose Up

-- A value added to the end of an ENUM changes no row, and adding it again changes nothing.
ALTER TABLE subject MODIFY cause ENUM('session', 'round', 'payment', 'bet') NOT NULL COMMENT 'what wallet_log.cause_id names',
  MODIFY category VARCHAR(16) NOT NULL DEFAULT '' COMMENT 'transfer, play, stake, return, prize or adjustment; a statement refuses any other';
ALTER TABLE outbox MODIFY topic ENUM('entries', 'rounds', 'transfers', 'figures', 'items') NOT NULL;
ALTER TABLE feed MODIFY topic ENUM('rounds', 'transfers', 'bets') NOT NULL;
ALTER TABLE staff_request
  MODIFY kind ENUM('adjustment', 'resolution', 'math', 'tournament', 'boards', 'campaign', 'move', 'market_result', 'bet_decision', 'debt') NOT NULL;

INSERT INTO subject (code, name, cause, in_turnover, show_player, category) VALUES
  (-501, 'sports_stake',    'bet', FALSE, TRUE, 'stake'),
  ( 501, 'sports_release',  'bet', FALSE, TRUE, 'stake'),
  ( 502, 'sports_return',   'bet', FALSE, TRUE, 'return'),
  (-502, 'sports_reversal', 'bet', FALSE, TRUE, 'return'),
  (-503, 'sports_recovery', 'bet', FALSE, TRUE, 'return')
ON DUPLICATE KEY UPDATE code = code;

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'wallet' AND column_name = 'debt'), 'DO 0', "
  ALTER TABLE wallet
    ADD COLUMN debt BIGINT NOT NULL DEFAULT 0 COMMENT 'what corrections could not take back; no part of the balance',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- The rollup of the statement's lines that are not one subject's sum.
CREATE TABLE IF NOT EXISTS figure_day (
  merchant_id BIGINT NOT NULL,
  day         DATE NOT NULL,
  field       VARCHAR(32) NOT NULL,
  amount      DECIMAL(38) NOT NULL,
  PRIMARY KEY (merchant_id, day, field)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS sport_settings (
  id                      TINYINT NOT NULL PRIMARY KEY,
  liability_limit         BIGINT NOT NULL COMMENT 'for each outcome whose market has none of its own',
  max_return              BIGINT NOT NULL,
  live_delay_seconds      INT NOT NULL,
  ticket_deadline_seconds INT NOT NULL,
  pay_live_results        BOOLEAN NOT NULL,
  CONSTRAINT sport_settings_is_single CHECK (id = 1)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

INSERT INTO sport_settings (id, liability_limit, max_return, live_delay_seconds, ticket_deadline_seconds, pay_live_results)
VALUES (1, 1000000, 10000000, 5, 15, FALSE) ON DUPLICATE KEY UPDATE id = id;

-- A merchant without a row has the defaults.
CREATE TABLE IF NOT EXISTS sport_merchant (
  merchant_id BIGINT NOT NULL PRIMARY KEY,
  enabled     BOOLEAN NOT NULL DEFAULT FALSE,
  acceptance  ENUM('local', 'provider') NOT NULL DEFAULT 'local',
  debt_policy ENUM('review', 'recover') NOT NULL DEFAULT 'review',
  CONSTRAINT sport_merchant_merchant FOREIGN KEY (merchant_id) REFERENCES merchant (id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- A stamp is a message's timestamp, which orders only the messages of its own producer.
CREATE TABLE IF NOT EXISTS sport_producer (
  id         SMALLINT NOT NULL PRIMARY KEY,
  state      ENUM('new', 'up', 'down') NOT NULL COMMENT 'new until its first alive; down until it has recovered',
  alive_at   DATETIME(6) NOT NULL,
  up_stamp   BIGINT NOT NULL DEFAULT 0 COMMENT 'of the last snapshot_complete',
  down_stamp BIGINT NOT NULL DEFAULT 0 COMMENT 'of the alive that showed it to be down'
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS sport_message (
  id          BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY COMMENT 'within an event, the order of arrival',
  hash        BINARY(32) NOT NULL COMMENT 'of what it says, however it is written',
  kind        VARCHAR(32) NOT NULL,
  producer    SMALLINT NOT NULL COMMENT '0 if it names none; -1 for staff',
  stamp       BIGINT NOT NULL,
  event_id    BIGINT NOT NULL COMMENT '0 if it concerns none',
  sender      VARCHAR(64) NOT NULL,
  body        MEDIUMBLOB NOT NULL COMMENT 'as it came',
  received_at DATETIME(6) NOT NULL,
  keep_until  DATETIME(6) NULL COMMENT 'NULL keeps it for ever',
  UNIQUE KEY sport_message_once (hash),
  KEY sport_message_event (event_id, id),
  KEY sport_message_expiry (keep_until)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- This row's lock orders everything about its markets. A bet holds it shared.
CREATE TABLE IF NOT EXISTS sport_event (
  id             BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  feed_id        VARCHAR(64) NOT NULL,
  names          JSON NOT NULL COMMENT 'by language; empty until a fixture comes',
  starts_at      DATETIME(6) NULL,
  phase          ENUM('upcoming', 'live', 'ended') NOT NULL DEFAULT 'upcoming',
  score          VARCHAR(32) NOT NULL DEFAULT '',
  clock          VARCHAR(32) NOT NULL DEFAULT '',
  stamps         JSON NOT NULL,
  main_market_id BIGINT NOT NULL DEFAULT 0,
  shown          BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'named, not ended, and with a market that is active or suspended',
  UNIQUE KEY sport_event_in_feed (feed_id),
  KEY sport_event_shown (shown, starts_at)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS sport_description (
  market_type INT NOT NULL,
  variant     VARCHAR(255) NOT NULL,
  lang        VARCHAR(8) NOT NULL,
  description JSON NOT NULL,
  PRIMARY KEY (market_type, variant, lang)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS sport_market (
  id              BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  event_id        BIGINT NOT NULL,
  market_type     INT NOT NULL,
  specifiers      VARCHAR(255) NOT NULL COMMENT 'sorted',
  variant         VARCHAR(255) NOT NULL,
  status          ENUM('active', 'inactive', 'suspended', 'handed_over', 'settled', 'cancelled') NOT NULL,
  producer        SMALLINT NOT NULL COMMENT 'who last priced it',
  stamps          JSON NOT NULL COMMENT 'the latest of each producer',
  held            BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'suspended by staff, which no message lifts',
  disputed        BOOLEAN NOT NULL DEFAULT FALSE,
  liability_limit BIGINT NULL,
  in_play         BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'it was last priced after the start',
  UNIQUE KEY sport_market_in_event (event_id, market_type, specifiers),
  KEY sport_market_disputed (disputed)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS sport_outcome (
  id         BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  market_id  BIGINT NOT NULL,
  feed_id    VARCHAR(128) NOT NULL,
  odds       BIGINT NOT NULL COMMENT 'times 10,000',
  active     BOOLEAN NOT NULL,
  message_id BIGINT NOT NULL COMMENT 'the one that gave those odds',
  UNIQUE KEY sport_outcome_in_market (market_id, feed_id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Append-only: each result, cancel and rollback of a market. What stands is worked out from all of them.
CREATE TABLE IF NOT EXISTS sport_claim (
  market_id  BIGINT NOT NULL,
  message_id BIGINT NOT NULL,
  claim      JSON NOT NULL,
  PRIMARY KEY (market_id, message_id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- The markets whose bets have not all been held against their latest claim.
CREATE TABLE IF NOT EXISTS sport_unsettled (
  event_id   BIGINT NOT NULL,
  market_id  BIGINT NOT NULL,
  message_id BIGINT NOT NULL COMMENT 'that claim; a later one starts again from the first bet',
  after_uid  BIGINT NOT NULL DEFAULT 0,
  after_bet  BIGINT NOT NULL DEFAULT 0,
  since      DATETIME(6) NOT NULL,
  PRIMARY KEY (event_id, market_id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- The events whose workflows have work to do. It is apart from sport_event, whose lock bets wait for.
CREATE TABLE IF NOT EXISTS sport_settlement (
  id     BIGINT NOT NULL PRIMARY KEY COMMENT 'the event',
  due_at DATETIME(6) NOT NULL,
  KEY sport_settlement_due (due_at)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- The wallet's lock guards a bet, its legs and its operations.
CREATE TABLE IF NOT EXISTS bet (
  id               BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  ticket_id        CHAR(36) NOT NULL COMMENT 'unlike id, never issued again after a restore',
  uid              BIGINT NOT NULL,
  merchant_id      BIGINT NOT NULL,
  req_id           VARCHAR(64) NOT NULL,
  request_hash     BINARY(32) NOT NULL,
  stake            BIGINT NOT NULL,
  currency         VARCHAR(8) NOT NULL,
  odds_change      ENUM('none', 'higher', 'any') NOT NULL COMMENT 'what the player accepts',
  rules_version    SMALLINT NOT NULL,
  max_return       BIGINT NOT NULL,
  possible_return  BIGINT NOT NULL,
  decider          ENUM('local', 'provider') NOT NULL,
  placement        ENUM('pending', 'accepted', 'rejected') NOT NULL,
  funds            ENUM('reserved', 'captured', 'released') NOT NULL,
  settlement       ENUM('awaiting', 'ready', 'applied', 'correction_pending') NOT NULL DEFAULT 'awaiting',
  version          SMALLINT NOT NULL COMMENT 'the number of its last operation',
  rejected_for     VARCHAR(32) NOT NULL DEFAULT '',
  result           ENUM('', 'won', 'lost', 'void', 'partial') NOT NULL DEFAULT '' COMMENT 'of the settlement that is applied, or waits to be paid',
  returned         BIGINT NOT NULL DEFAULT 0 COMMENT 'by that settlement',
  settlements      SMALLINT NOT NULL DEFAULT 0 COMMENT 'how many have been applied',
  settled_by       SMALLINT NOT NULL DEFAULT 0 COMMENT 'the operation that applied the one that stands',
  debt             BIGINT NOT NULL DEFAULT 0,
  written_off      BIGINT NOT NULL DEFAULT 0,
  placed_at        DATETIME(6) NOT NULL,
  deadline         DATETIME(6) NULL COMMENT 'when a live delay ends, or a ticket is to be cancelled',
  due_at           DATETIME(6) NULL COMMENT 'when to try for a decision',
  owed_since       DATETIME(6) NULL COMMENT 'set while a payment waits for money in transit',
  is_open          BOOLEAN AS (funds <> 'released' AND settlement <> 'applied') STORED,
  in_debt          BOOLEAN AS (debt > 0) STORED,
  UNIQUE KEY bet_ticket_once (ticket_id),
  UNIQUE KEY bet_request (uid, req_id),
  KEY bet_player (uid, id),
  KEY bet_player_open (uid, is_open, id),
  KEY bet_player_debts (uid, in_debt, id),
  KEY bet_debts (in_debt, id),
  KEY bet_due (due_at),
  KEY bet_owed (owed_since),
  CONSTRAINT bet_amounts CHECK (stake > 0 AND possible_return BETWEEN stake AND max_return AND returned BETWEEN 0 AND possible_return
    AND debt >= 0 AND written_off >= 0),
  CONSTRAINT bet_states CHECK (TRUE = CASE placement
    WHEN 'pending'  THEN funds = 'reserved' AND settlement = 'awaiting'
    WHEN 'rejected' THEN funds <> 'captured' AND settlement = 'awaiting'
    ELSE funds = 'captured' END),
  CONSTRAINT bet_applied_has_operation CHECK ((settlement = 'applied') = (settled_by > 0)),
  CONSTRAINT bet_pending_is_due CHECK ((placement = 'pending') = (due_at IS NOT NULL)),
  CONSTRAINT bet_owed_is_found CHECK ((owed_since IS NOT NULL) = ((placement = 'rejected' AND funds = 'reserved') OR (result <> '' AND settlement <> 'applied')))
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS bet_leg (
  bet_id     BIGINT NOT NULL,
  leg        TINYINT NOT NULL,
  uid        BIGINT NOT NULL,
  market_id  BIGINT NOT NULL,
  outcome_id BIGINT NOT NULL,
  asked_odds BIGINT NOT NULL,
  odds       BIGINT NOT NULL COMMENT 'final once the bet is accepted',
  message_id BIGINT NOT NULL COMMENT 'the one that gave those odds',
  priced_at  DATETIME(6) NULL COMMENT 'when a live delay ended, if that gave it other odds',
  selection  JSON NOT NULL COMMENT 'its ids in the feed, and its names as they were',
  PRIMARY KEY (bet_id, leg),
  KEY bet_leg_market (market_id, uid, bet_id),
  KEY bet_leg_message (message_id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Append-only. An operation's number is the step of its ledger entry, if it has one.
CREATE TABLE IF NOT EXISTS bet_operation (
  bet_id     BIGINT NOT NULL,
  number     SMALLINT NOT NULL,
  kind       ENUM('reserve', 'capture', 'reject', 'release', 'settle', 'reverse', 'recover', 'collect', 'write_off', 'reinstate') NOT NULL,
  amount     BIGINT NOT NULL,
  wallet     BIGINT NOT NULL COMMENT 'the change in the balance',
  debt       BIGINT NOT NULL COMMENT 'the change in the debt',
  result     VARCHAR(16) NOT NULL COMMENT 'of a settlement, or of the one that is reversed',
  reverses   SMALLINT NOT NULL,
  basis      JSON NOT NULL COMMENT 'what it went by: the result of each leg, or who decided and why',
  created_at DATETIME(6) NOT NULL,
  PRIMARY KEY (bet_id, number),
  CONSTRAINT bet_operation_amount CHECK (amount >= 0 AND ABS(wallet) <= amount AND ABS(debt) <= amount)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS bet_ticket (
  bet_id         BIGINT NOT NULL PRIMARY KEY,
  url            VARCHAR(512) NOT NULL COMMENT 'where every call about it goes',
  attempts       INT NOT NULL DEFAULT 0,
  sent_at        DATETIME(6) NULL,
  cancel_sent_at DATETIME(6) NULL,
  answered_at    DATETIME(6) NULL,
  answer         VARCHAR(16) NOT NULL DEFAULT '' COMMENT 'the last clear one',
  reference      VARCHAR(255) NOT NULL DEFAULT '' COMMENT 'the provider''s own id',
  last_error     VARCHAR(255) NOT NULL DEFAULT ''
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Append-only. A request that was refused stays so, or a late copy of it could bet after the player was told no.
CREATE TABLE IF NOT EXISTS bet_refusal (
  uid          BIGINT NOT NULL,
  req_id       VARCHAR(64) NOT NULL,
  request_hash BINARY(32) NOT NULL,
  refusal      JSON NOT NULL,
  created_at   DATETIME(6) NOT NULL,
  PRIMARY KEY (uid, req_id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- What the open bets on an outcome could win, beyond their stakes. These rows are locked last, in key order.
CREATE TABLE IF NOT EXISTS bet_liability (
  outcome_id BIGINT NOT NULL,
  currency   VARCHAR(8) NOT NULL,
  amount     BIGINT NOT NULL,
  PRIMARY KEY (outcome_id, currency),
  KEY bet_liability_size (amount)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- One result can open a session for each of its winners. With the reason in this index, the loops pass over them.
-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.statistics
  WHERE table_schema = DATABASE() AND table_name = 'session' AND index_name = 'session_status' AND column_name = 'reason'), 'DO 0',
  'ALTER TABLE session DROP KEY session_status, ADD KEY session_status (status, reason), ALGORITHM = INPLACE, LOCK = NONE');
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd
