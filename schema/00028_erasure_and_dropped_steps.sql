-- Erasing a player's personal data, and dropping the steps of old rounds.

-- +goose NO TRANSACTION
-- +goose Up

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'player' AND column_name = 'erased_at'), 'DO 0', "
  ALTER TABLE player
    ADD COLUMN erased_at DATETIME(6) NULL COMMENT 'since then merchant_uid is an alias, under which nothing may be sent',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- A hash cannot be made again without its name, so its key is not SLOTD_SECRETS_KEY, which changes.
CREATE TABLE IF NOT EXISTS name_key (
  merchant_id BIGINT NOT NULL PRIMARY KEY,
  sealed      VARBINARY(128) NOT NULL COMMENT 'a random key, under SLOTD_SECRETS_KEY'
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- How an erased player is known again. The wallet's lock guards a row.
CREATE TABLE IF NOT EXISTS erased_name (
  uid         BIGINT NOT NULL PRIMARY KEY,
  merchant_id BIGINT NOT NULL,
  hash        BINARY(32) NOT NULL COMMENT 'of the merchant_uid, under the name_key',
  reused      BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'a new player has had that merchant_uid since',
  KEY erased_name_hash (merchant_id, hash)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- How far an erasure has come. The wallet's lock guards a row.
CREATE TABLE IF NOT EXISTS erasure (
  uid       BIGINT NOT NULL PRIMARY KEY,
  stage     ENUM('erasing', 'erased', 'redacted') NOT NULL,
  part      VARCHAR(32) NOT NULL DEFAULT '' COMMENT 'where the work of the stage goes on; empty before it has begun',
  after_id  BIGINT NOT NULL DEFAULT 0 COMMENT 'within that part',
  forget_at DATETIME(6) NULL COMMENT 'when to delete the erased_name, unless the player is frozen',
  KEY erasure_stage (stage),
  KEY erasure_forget (forget_at)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Append-only. What stands in for the rows of round_step of a round, once they are gone.
CREATE TABLE IF NOT EXISTS dropped_steps (
  round_id BIGINT NOT NULL PRIMARY KEY,
  digest   BINARY(16) NOT NULL COMMENT 'of those rows, which the seed must go on drawing',
  acked    SMALLINT NOT NULL COMMENT 'how many were paid by an ack; a timeout paid the rest'
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS step_cursor (
  merchant_id BIGINT NOT NULL PRIMARY KEY,
  position    BIGINT NOT NULL COMMENT 'in the feed of rounds; the steps of those up to it were dropped, or kept because they differ'
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;
