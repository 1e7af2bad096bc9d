-- Merchants, players, games and their settings.
--
-- Every table compares text with utf8mb4_0900_bin: the default collations
-- would make Alice, alice and "Alice " one player. MySQL commits DDL at once,
-- so every statement in every migration is safe to run again.

-- +goose NO TRANSACTION
-- +goose Up
CREATE TABLE IF NOT EXISTS deployment (
  id             TINYINT NOT NULL PRIMARY KEY,
  currency       VARCHAR(8) NOT NULL,
  next_round_id  BIGINT NOT NULL DEFAULT 1 COMMENT 'servers reserve round ids in blocks',
  transfers_held BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'no merchant is called and no player admitted',
  CONSTRAINT deployment_is_single CHECK (id = 1)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Rows that exist only to be locked, by work that goes one at a time. Play takes none of them.
CREATE TABLE IF NOT EXISTS turnstile (
  name VARCHAR(16) NOT NULL PRIMARY KEY
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

INSERT INTO turnstile (name) VALUES ('games'), ('outbox'), ('promotions') ON DUPLICATE KEY UPDATE name = name;

CREATE TABLE IF NOT EXISTS merchant (
  id            BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name          VARCHAR(64) NOT NULL,
  wallet_url    VARCHAR(512) NOT NULL,
  secrets       VARBINARY(2048) NOT NULL COMMENT 'sealed under SLOTD_SECRETS_KEY',
  enabled       BOOLEAN NOT NULL DEFAULT TRUE,
  token_seconds INT NOT NULL DEFAULT 0 COMMENT '0 leaves it to SLOTD_TOKEN_LIFETIME',
  return_url    VARCHAR(512) NOT NULL DEFAULT '',
  market        JSON NOT NULL,
  rebate        JSON NOT NULL,
  created_at    DATETIME(6) NOT NULL DEFAULT NOW(6),
  UNIQUE KEY merchant_name (name)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS player (
  uid          BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  merchant_id  BIGINT NOT NULL,
  merchant_uid VARCHAR(64) NOT NULL,
  nickname     VARCHAR(64) NOT NULL DEFAULT '',
  avatar       VARCHAR(512) NOT NULL DEFAULT '',
  vip_level    INT NOT NULL DEFAULT 0,
  lang         VARCHAR(35) NOT NULL DEFAULT '',
  frozen       BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'by the merchant',
  staff_frozen BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'by our staff; neither can lift the freeze of the other',
  token_epoch  INT NOT NULL DEFAULT 0 COMMENT 'tokens of another epoch are revoked',
  created_at   DATETIME(6) NOT NULL DEFAULT NOW(6),
  UNIQUE KEY player_at_merchant (merchant_id, merchant_uid),
  CONSTRAINT player_merchant FOREIGN KEY (merchant_id) REFERENCES merchant (id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Never changed or deleted: old rounds are drawn again from it.
CREATE TABLE IF NOT EXISTS math_version (
  id               BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  game_id          VARCHAR(32) NOT NULL,
  paytable_version INT NOT NULL,
  strips_version   INT NOT NULL,
  paytable         MEDIUMBLOB NOT NULL COMMENT 'the file as it was given',
  strips           MEDIUMBLOB NOT NULL,
  paytable_hash    BINARY(32) NOT NULL,
  strips_hash      BINARY(32) NOT NULL,
  created_at       DATETIME(6) NOT NULL DEFAULT NOW(6),
  UNIQUE KEY math_version_number (game_id, strips_version)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS game (
  id           VARCHAR(32) NOT NULL PRIMARY KEY,
  name         VARCHAR(64) NOT NULL,
  orientation  ENUM('portrait', 'landscape', 'any') NOT NULL DEFAULT 'any',
  listed       BOOLEAN NOT NULL DEFAULT TRUE,
  math_id      BIGINT NOT NULL COMMENT 'the version that new rounds use',
  jackpot_seed BIGINT NOT NULL,
  created_at   DATETIME(6) NOT NULL DEFAULT NOW(6),
  CONSTRAINT game_math FOREIGN KEY (math_id) REFERENCES math_version (id),
  CONSTRAINT game_jackpot_seed CHECK (jackpot_seed >= 0)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS game_config (
  game_id        VARCHAR(32) NOT NULL,
  merchant_id    BIGINT NOT NULL COMMENT '0 serves every merchant without a row of its own',
  bet_levels     JSON NOT NULL,
  style          VARCHAR(16) NOT NULL,
  rtp_mode       ENUM('water', 'fixed') NOT NULL,
  target_rtp     INT NOT NULL COMMENT '9700 is 97%',
  threshold_bets INT NOT NULL COMMENT 'tables switch at this many reference bets from zero',
  reference_bet  BIGINT NOT NULL,
  maintenance    BOOLEAN NOT NULL DEFAULT FALSE,
  updated_at     DATETIME(6) NOT NULL DEFAULT NOW(6) ON UPDATE NOW(6),
  PRIMARY KEY (game_id, merchant_id),
  CONSTRAINT game_config_game FOREIGN KEY (game_id) REFERENCES game (id),
  CONSTRAINT game_config_target CHECK (target_rtp BETWEEN 1 AND 10000),
  CONSTRAINT game_config_threshold CHECK (threshold_bets BETWEEN 0 AND 100000 AND reference_bet BETWEEN 1 AND 1000000000)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;
