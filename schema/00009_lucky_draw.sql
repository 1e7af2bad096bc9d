-- The lucky draw. An account's row lock orders everything about a player in a
-- campaign; rows of stock are locked after it. No foreign key leads to campaign,
-- whose row the follower of turnover holds: the audit checks those links.

-- +goose NO TRANSACTION
-- +goose Up
INSERT INTO subject (code, name, cause, in_turnover, show_player) VALUES (403, 'draw_award', 'payment', FALSE, TRUE)
ON DUPLICATE KEY UPDATE code = code;

CREATE TABLE IF NOT EXISTS campaign (
  id          BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  merchant_id BIGINT NOT NULL,
  version     INT NOT NULL COMMENT 'of the plan in force',
  paused      BOOLEAN NOT NULL DEFAULT FALSE,
  starts_at   DATETIME(6) NOT NULL,
  ends_at     DATETIME(6) NOT NULL,
  feed_cursor BIGINT NOT NULL,
  KEY campaign_merchant (merchant_id, ends_at),
  KEY campaign_end (ends_at)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Never changed or deleted.
CREATE TABLE IF NOT EXISTS campaign_plan (
  campaign_id BIGINT NOT NULL,
  version     INT NOT NULL,
  uuid        CHAR(36) NOT NULL COMMENT 'servers cache a plan by it',
  plan        JSON NOT NULL,
  PRIMARY KEY (campaign_id, version)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS campaign_stock (
  campaign_id   BIGINT NOT NULL,
  shelf         ENUM('sku', 'award') NOT NULL,
  code          VARCHAR(32) NOT NULL,
  total         BIGINT NULL COMMENT 'NULL has no limit',
  used          BIGINT NOT NULL DEFAULT 0,
  cost          DECIMAL(38) NOT NULL DEFAULT 0 COMMENT 'of the awards given',
  expected_cost DOUBLE NOT NULL DEFAULT 0 COMMENT 'of the draws that gave them, by the odds that each had',
  PRIMARY KEY (campaign_id, shelf, code),
  CONSTRAINT campaign_stock_is_never_oversold CHECK (used <= total)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS draw_account (
  campaign_id     BIGINT NOT NULL,
  uid             BIGINT NOT NULL,
  points          BIGINT NOT NULL DEFAULT 0,
  lifetime_points BIGINT NOT NULL DEFAULT 0,
  draws           BIGINT NOT NULL DEFAULT 0 COMMENT 'granted and not yet taken',
  turnover        BIGINT NOT NULL DEFAULT 0,
  taken           BIGINT NOT NULL DEFAULT 0,
  day             DATE NOT NULL DEFAULT '2000-01-01' COMMENT 'which the next three count',
  taken_in_month  BIGINT NOT NULL DEFAULT 0,
  taken_on_day    BIGINT NOT NULL DEFAULT 0,
  free_on_day     BIGINT NOT NULL DEFAULT 0,
  PRIMARY KEY (campaign_id, uid),
  CONSTRAINT draw_account_is_covered CHECK (points >= 0 AND draws >= 0)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Append-only. The key makes MySQL itself refuse a second grant.
CREATE TABLE IF NOT EXISTS draw_ledger (
  id          BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  campaign_id BIGINT NOT NULL,
  uid         BIGINT NOT NULL,
  cause       ENUM('check_in', 'turnover', 'event', 'purchase', 'draw', 'award') NOT NULL,
  line_key    VARCHAR(100) NOT NULL,
  part        TINYINT NOT NULL COMMENT 'one cause can meet several rules',
  detail      VARCHAR(64) NOT NULL COMMENT 'the kind of an event, the code of what was bought or won, or "free"',
  points      BIGINT NOT NULL,
  draws       BIGINT NOT NULL,
  sku         VARCHAR(32) NOT NULL,
  units       BIGINT NOT NULL COMMENT 'of that SKU',
  created_at  DATETIME(6) NOT NULL,
  UNIQUE KEY draw_ledger_once (campaign_id, cause, line_key, part),
  KEY draw_ledger_player (uid, id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- A draw that has been paid for. A player has at most one that is unused.
CREATE TABLE IF NOT EXISTS draw_order (
  id           BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  campaign_id  BIGINT NOT NULL,
  uid          BIGINT NOT NULL,
  req_id       VARCHAR(64) NOT NULL COMMENT 'of the request that made it, and then of the one that used it',
  version      INT NOT NULL COMMENT 'of the plan whose quotas allowed it',
  seed         BINARY(32) NOT NULL COMMENT 'so that another try at it picks the same',
  today_before BIGINT NOT NULL,
  total_before BIGINT NOT NULL,
  due_at       DATETIME(6) NULL COMMENT 'when the sweeper uses it for its player; NULL once used',
  created_at   DATETIME(6) NOT NULL,
  unused_uid   BIGINT AS (IF(due_at IS NULL, NULL, uid)) STORED,
  UNIQUE KEY draw_order_request (campaign_id, uid, req_id),
  UNIQUE KEY draw_order_one_unused (campaign_id, unused_uid),
  KEY draw_order_due (due_at)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- A row holds all that is to be delivered, so every attempt says the same.
CREATE TABLE IF NOT EXISTS draw_award (
  id           BIGINT NOT NULL PRIMARY KEY COMMENT 'that of its order',
  uuid         CHAR(36) NOT NULL COMMENT 'from the seed of its order; keys its payment, and is the req_id of goods',
  campaign_id  BIGINT NOT NULL,
  uid          BIGINT NOT NULL,
  version      INT NOT NULL,
  wheel        VARCHAR(32) NOT NULL COMMENT 'the rule that chose the odds',
  picked       VARCHAR(32) NOT NULL COMMENT 'the award that the pick fell on, before its tree',
  code         VARCHAR(32) NOT NULL,
  name         VARCHAR(64) NOT NULL,
  kind         ENUM('money', 'points', 'draws', 'goods', 'nothing') NOT NULL,
  amount       BIGINT NOT NULL,
  cost         BIGINT NOT NULL,
  attempts     INT NOT NULL DEFAULT 0,
  last_error   VARCHAR(255) NOT NULL DEFAULT '',
  due_at       DATETIME(6) NULL COMMENT 'of the next attempt; NULL once delivered',
  created_at   DATETIME(6) NOT NULL,
  delivered_at DATETIME(6) NULL,
  UNIQUE KEY draw_award_uuid (uuid),
  KEY draw_award_player (campaign_id, uid, id),
  KEY draw_award_campaign (campaign_id, id),
  KEY draw_award_time (campaign_id, created_at),
  KEY draw_award_due (due_at),
  CONSTRAINT draw_award_undelivered_is_due CHECK ((due_at IS NULL) = (delivered_at IS NOT NULL))
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;
