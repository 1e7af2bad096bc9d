-- Rounds, the jackpot and the water level.
--
-- These tables take a write on every spin, so they carry no foreign keys; the
-- audit checks their links. They have no partitions, which MySQL refuses
-- beside the unique key that makes a spin idempotent.

-- +goose NO TRANSACTION
-- +goose Up
CREATE TABLE IF NOT EXISTS round (
  id                   BIGINT NOT NULL PRIMARY KEY,
  uid                  BIGINT NOT NULL,
  game_id              VARCHAR(32) NOT NULL,
  req_id               VARCHAR(64) NOT NULL,
  merchant_id          BIGINT NOT NULL,
  session_id           BIGINT NOT NULL COMMENT 'the session that paid the bet',
  status               ENUM('open', 'settled', 'timed_out') NOT NULL,
  bet                  BIGINT NOT NULL,
  total_win            BIGINT NOT NULL COMMENT 'every step, the jackpot included',
  paid_win             BIGINT NOT NULL DEFAULT 0,
  steps                SMALLINT NOT NULL,
  revealed_step        SMALLINT NOT NULL DEFAULT 0,
  math_id              BIGINT NOT NULL,
  table_id             VARCHAR(32) NOT NULL,
  seed                 BINARY(32) NOT NULL,
  jackpot_contribution BIGINT NOT NULL COMMENT 'in 1/10000 units',
  jackpot_win          BIGINT NOT NULL,
  jackpot_reseed       BIGINT NOT NULL,
  target_rtp           INT NOT NULL COMMENT 'what the water level aimed at',
  rebate_rate          SMALLINT NOT NULL DEFAULT 0,
  water_owner          BIGINT NULL COMMENT 'game_config.merchant_id of the level it moved; NULL in fixed mode',
  water_level          BIGINT NULL COMMENT 'as read before the draw, in 1/10000 units',
  water_change         BIGINT NOT NULL COMMENT 'in 1/10000 units',
  created_at           DATETIME(6) NOT NULL,
  updated_at           DATETIME(6) NOT NULL,
  settled_at           DATETIME(6) NULL,
  UNIQUE KEY round_request (uid, game_id, req_id),
  KEY round_time (created_at),
  CONSTRAINT round_amounts CHECK (bet > 0 AND paid_win BETWEEN 0 AND total_win AND jackpot_win BETWEEN 0 AND total_win),
  CONSTRAINT round_revealed CHECK (revealed_step BETWEEN 0 AND steps - 1),
  CONSTRAINT round_closed_is_paid CHECK (status = 'open' OR paid_win = total_win)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- At most one open round per player and game. A small table of its own, since
-- a unique index on round would lock the gaps between neighbouring players.
CREATE TABLE IF NOT EXISTS open_round (
  uid      BIGINT NOT NULL,
  game_id  VARCHAR(32) NOT NULL,
  round_id BIGINT NOT NULL,
  PRIMARY KEY (uid, game_id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Written whole at the spin. A step is revealed when the one before it is paid.
CREATE TABLE IF NOT EXISTS round_step (
  round_id    BIGINT NOT NULL,
  step        SMALLINT NOT NULL,
  phase       TINYINT NOT NULL,
  free_no     INT NOT NULL,
  free_total  INT NOT NULL,
  grid        TEXT NOT NULL COMMENT 'JSON, as the player receives it',
  wins        MEDIUMTEXT NOT NULL COMMENT 'JSON, as the player receives it',
  multiplier  BIGINT NOT NULL,
  win         BIGINT NOT NULL COMMENT 'the jackpot apart',
  jackpot_win BIGINT NOT NULL,
  paid_at     DATETIME(6) NULL,
  paid_by     ENUM('ack', 'timeout') NULL,
  PRIMARY KEY (round_id, step),
  CONSTRAINT round_step_amounts CHECK (win >= 0 AND jackpot_win >= 0)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- For reports. Nothing that chooses a table or draws a round reads it.
CREATE TABLE IF NOT EXISTS player_game (
  uid            BIGINT NOT NULL,
  game_id        VARCHAR(32) NOT NULL,
  sessions       BIGINT NOT NULL DEFAULT 0,
  spins          BIGINT NOT NULL DEFAULT 0 COMMENT 'finished rounds, as are the totals',
  total_bet      BIGINT NOT NULL DEFAULT 0,
  total_win      BIGINT NOT NULL DEFAULT 0,
  last_played_at DATETIME(6) NULL,
  PRIMARY KEY (uid, game_id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- A game's pool is the sum of its rows, so that spins do not queue for one lock.
CREATE TABLE IF NOT EXISTS jackpot_pool (
  game_id    VARCHAR(32) NOT NULL,
  shard      TINYINT NOT NULL,
  amount     BIGINT NOT NULL COMMENT 'in 1/10000 units',
  first_seed BIGINT NOT NULL COMMENT 'what the house put in when the pool was made',
  PRIMARY KEY (game_id, shard),
  CONSTRAINT jackpot_pool_amount CHECK (amount >= 0)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS water_snapshot (
  taken_at DATETIME(6) NOT NULL COMMENT 'sums the rounds created before this time',
  owner    BIGINT NOT NULL,
  game_id  VARCHAR(32) NOT NULL,
  level    BIGINT NOT NULL COMMENT 'in 1/10000 units',
  PRIMARY KEY (taken_at, owner, game_id),
  KEY water_snapshot_level (owner, game_id, taken_at)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;
