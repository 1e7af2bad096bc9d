-- Provably fair rounds: the server's seeds, and which rounds each has drawn.

-- +goose NO TRANSACTION
-- +goose Up

-- A seed is 'next' until its player has chosen a client seed, 'active' while it draws rounds, and then 'revealed'.
-- A retired one that no key opens is 'lost' instead, until its key is found.
-- Its status changes only under the player's wallet lock.
CREATE TABLE IF NOT EXISTS fair_seed (
  id           BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  uid          BIGINT NOT NULL,
  game_id      VARCHAR(32) NOT NULL,
  status       ENUM('next', 'active', 'revealed', 'lost') NOT NULL,
  commitment   BINARY(32) NOT NULL,
  math_id      BIGINT NOT NULL,
  table_id     VARCHAR(32) NOT NULL,
  sealed       VARBINARY(128) NULL COMMENT 'the server seed under SLOTD_SECRETS_KEY, until it is revealed',
  server_seed  BINARY(32) NULL COMMENT 'once it is revealed',
  client_seed  VARCHAR(64) NULL,
  retired      BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'it may be known, so it draws no more rounds',
  rounds       INT NULL COMMENT 'written as it is revealed',
  created_at   DATETIME(6) NOT NULL,
  chosen_at    DATETIME(6) NULL,
  revealed_at  DATETIME(6) NULL,
  is_active    BOOLEAN AS (CASE status WHEN 'next' THEN FALSE WHEN 'active' THEN TRUE END) STORED COMMENT 'NULL once it has ended',
  UNIQUE KEY fair_seed_one_each (uid, game_id, is_active),
  UNIQUE KEY fair_seed_commitment (commitment),
  KEY fair_seed_player (uid, game_id, id),
  KEY fair_seed_status (status, id),
  KEY fair_seed_math (math_id),
  CONSTRAINT fair_seed_secret CHECK ((status = 'revealed') = (sealed IS NULL) AND (status = 'revealed') = (server_seed IS NOT NULL)),
  CONSTRAINT fair_seed_chosen CHECK ((status = 'next') = (client_seed IS NULL))
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Its key has MySQL itself refuse a second round with one counter. An index on round would cost every other spin too.
CREATE TABLE IF NOT EXISTS fair_round (
  seed_id  BIGINT NOT NULL,
  counter  INT NOT NULL,
  round_id BIGINT NOT NULL,
  PRIMARY KEY (seed_id, counter)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'round' AND column_name = 'fair_seed'), 'DO 0', "
  ALTER TABLE round
    ADD COLUMN fair_seed    BIGINT NULL COMMENT 'in a provably fair round, the fair_seed that its own seed comes from',
    ADD COLUMN fair_counter INT NULL,
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd
