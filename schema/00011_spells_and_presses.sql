-- Spells of play, which outlast a session, and the order of a player's connects.

-- +goose NO TRANSACTION
-- +goose Up

-- opening_net and checked_at are the spell's too: a session takes all three over from the one before.
-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'session' AND column_name = 'spell_began_at'), 'DO 0', "
  ALTER TABLE session
    ADD COLUMN spell_began_at DATETIME(6) NULL COMMENT 'when its spell of play began; created_at if NULL',
    ADD COLUMN closed_at      DATETIME(6) NULL COMMENT 'when it began to cash out',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- What a player's next connect must know of their earlier ones. The wallet's lock guards it.
CREATE TABLE IF NOT EXISTS last_connect (
  uid        BIGINT NOT NULL PRIMARY KEY,
  press_id   VARCHAR(64) NOT NULL COMMENT 'the latest press that opened a game; empty if its client named none',
  pressed_at DATETIME(6) NOT NULL,
  sent_away  BOOLEAN NOT NULL COMMENT 'the latest press was a kick, by the merchant or staff',
  session_id BIGINT NOT NULL COMMENT 'the last to which a connection was admitted, or 0',
  CONSTRAINT last_connect_wallet FOREIGN KEY (uid) REFERENCES wallet (uid)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;
