-- What reports and merchants' feeds read, in place of the tables that play writes.
--
-- A transaction leaves word of what it did in the outbox. One follower at a
-- time moves those rows into the rest, so each counts once, however late it commits.

-- +goose NO TRANSACTION
-- +goose Up
CREATE TABLE IF NOT EXISTS outbox (
  id         BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  topic      ENUM('entries', 'rounds', 'transfers') NOT NULL,
  events     JSON NOT NULL,
  created_at DATETIME(6) NOT NULL DEFAULT NOW(6)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Sums are DECIMAL, since one that overflowed would stop the follower for every merchant.
CREATE TABLE IF NOT EXISTS ledger_day (
  merchant_id  BIGINT NOT NULL,
  day          DATE NOT NULL,
  subject_code SMALLINT NOT NULL,
  amount       DECIMAL(38) NOT NULL,
  PRIMARY KEY (merchant_id, day, subject_code)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Transfers that are done, by the day on which we learned so.
CREATE TABLE IF NOT EXISTS transfer_day (
  merchant_id BIGINT NOT NULL,
  day         DATE NOT NULL,
  kind        VARCHAR(16) NOT NULL,
  transfers   BIGINT NOT NULL,
  amount      DECIMAL(38) NOT NULL,
  PRIMARY KEY (merchant_id, day, kind)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Rounds as they were drawn, by the hour in which they started. It is for staff: win counts unrevealed steps.
CREATE TABLE IF NOT EXISTS play_hour (
  game_id      VARCHAR(32) NOT NULL,
  hour         DATETIME NOT NULL,
  merchant_id  BIGINT NOT NULL,
  math_id      BIGINT NOT NULL,
  table_id     VARCHAR(32) NOT NULL,
  rounds       BIGINT NOT NULL,
  bet          DECIMAL(38) NOT NULL,
  win          DECIMAL(38) NOT NULL COMMENT 'the jackpot apart',
  contribution DECIMAL(38) NOT NULL COMMENT 'to the jackpot, in 1/10000 units',
  rebate       DECIMAL(38) NOT NULL COMMENT 'in 1/10000 units',
  bet_squares  DOUBLE NOT NULL,
  win_squares  DOUBLE NOT NULL,
  PRIMARY KEY (game_id, hour, merchant_id, math_id, table_id),
  KEY play_hour_merchant (merchant_id, hour)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Finished rounds and transfers. Positions count from 1, without gaps.
CREATE TABLE IF NOT EXISTS feed (
  merchant_id BIGINT NOT NULL,
  topic       ENUM('rounds', 'transfers') NOT NULL,
  position    BIGINT NOT NULL,
  item_id     VARCHAR(36) NOT NULL,
  PRIMARY KEY (merchant_id, topic, position)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Those of them that finished on a later day than they began, and so were under way at some midnight.
CREATE TABLE IF NOT EXISTS overnight (
  merchant_id BIGINT NOT NULL,
  topic       ENUM('rounds', 'transfers') NOT NULL,
  finished_on DATE NOT NULL,
  item_id     VARCHAR(36) NOT NULL,
  PRIMARY KEY (merchant_id, topic, finished_on, item_id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;
