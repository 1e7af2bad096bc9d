-- Free rounds, and what a round costs apart from its bet.

-- +goose NO TRANSACTION
-- +goose Up

-- It is among a statement's wins. But no bet paid for it, so wallet.play_net leaves it out, and with that the loss limit.
INSERT INTO subject (code, name, cause, in_turnover, show_player, category) VALUES (203, 'free_round_win', 'round', FALSE, TRUE, 'play')
ON DUPLICATE KEY UPDATE code = code;

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'round' AND column_name = 'cost'), 'DO 0', "
  ALTER TABLE round
    ADD COLUMN cost     BIGINT NULL COMMENT 'what the player was charged; NULL means the bet',
    ADD COLUMN grant_id BIGINT NULL COMMENT 'the free_grant of a free round',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- A row changes only under its player's wallet lock. Its status follows from the row and the clock, so nothing has to expire it.
CREATE TABLE IF NOT EXISTS free_grant (
  id           BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  merchant_id  BIGINT NOT NULL,
  source       ENUM('merchant', 'staff', 'lucky_draw') NOT NULL,
  grant_key    VARCHAR(64) NOT NULL COMMENT 'the source chooses it, so sending it twice grants once',
  uid          BIGINT NOT NULL,
  games        JSON NOT NULL,
  rounds       INT NOT NULL,
  bet          BIGINT NOT NULL COMMENT 'in the currency of the player',
  starts_at    DATETIME(6) NULL COMMENT 'NULL means at once',
  ends_at      DATETIME(6) NOT NULL,
  played       INT NOT NULL DEFAULT 0 COMMENT 'the rounds that have started',
  finished     INT NOT NULL DEFAULT 0,
  won          BIGINT NOT NULL DEFAULT 0 COMMENT 'what they have paid so far',
  cancelled_at DATETIME(6) NULL,
  created_at   DATETIME(6) NOT NULL,
  updated_at   DATETIME(6) NOT NULL,
  live_until   DATETIME(6) AS (CASE
    WHEN finished < played THEN TIMESTAMP '9999-01-01 00:00:00'
    WHEN played = rounds OR cancelled_at IS NOT NULL THEN updated_at
    ELSE GREATEST(ends_at, updated_at) END) STORED COMMENT 'when nothing more can come of it',
  UNIQUE KEY free_grant_once (merchant_id, source, grant_key),
  KEY free_grant_player (uid, id),
  KEY free_grant_live (uid, live_until),
  CONSTRAINT free_grant_wallet FOREIGN KEY (uid) REFERENCES wallet (uid),
  CONSTRAINT free_grant_counts CHECK (played <= rounds AND finished BETWEEN 0 AND played AND bet > 0 AND won >= 0)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- A player's history goes by the bets in their ledger. A free round has none, so this gives it a place among them.
CREATE TABLE IF NOT EXISTS free_round (
  id          BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  round_id    BIGINT NOT NULL,
  uid         BIGINT NOT NULL,
  after_entry BIGINT NOT NULL COMMENT 'the latest wallet_log.id of the player as it started, or 0',
  UNIQUE KEY free_round_once (round_id),
  KEY free_round_player (uid, after_entry)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- The rollup of free rounds. They stay out of play_hour, from which RTP is measured.
CREATE TABLE IF NOT EXISTS free_round_day (
  merchant_id BIGINT NOT NULL,
  currency    VARCHAR(8) NOT NULL,
  day         DATE NOT NULL,
  game_id     VARCHAR(32) NOT NULL,
  rounds      BIGINT NOT NULL DEFAULT 0 COMMENT 'those that finished on this day',
  bet         DECIMAL(38) NOT NULL DEFAULT 0 COMMENT 'their bets, which nobody paid',
  win         DECIMAL(38) NOT NULL DEFAULT 0 COMMENT 'paid on this day, as in ledger_day',
  PRIMARY KEY (merchant_id, currency, day, game_id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'draw_award' AND column_name = 'free_rounds'), 'DO 0', "
  ALTER TABLE draw_award ADD COLUMN free_rounds JSON NULL COMMENT 'their game, bet and days', ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- Each of these adds a value to the end of an ENUM, whatever values it has, which changes no row.
-- +goose StatementBegin
SET @alter = (SELECT IF(LOCATE("'free_rounds'", column_type), 'DO 0',
    CONCAT('ALTER TABLE staff_request MODIFY kind ', REPLACE(column_type, ')', ",'free_rounds')"), ' NOT NULL'))
  FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'staff_request' AND column_name = 'kind');
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = (SELECT IF(LOCATE("'free_rounds'", column_type), 'DO 0',
    CONCAT('ALTER TABLE draw_award MODIFY kind ', REPLACE(column_type, ')', ",'free_rounds')"), ' NOT NULL'))
  FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = 'draw_award' AND column_name = 'kind');
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd
