-- Revenue by game, what merchants settle for the jackpots, and their invoices.

-- +goose NO TRANSACTION
-- +goose Up

-- The part of ledger_day that rounds caused, by game. It has only what was paid, so a merchant may see it.
CREATE TABLE IF NOT EXISTS game_day (
  merchant_id  BIGINT NOT NULL,
  currency     VARCHAR(8) NOT NULL,
  day          DATE NOT NULL,
  game_id      VARCHAR(32) NOT NULL,
  subject_code SMALLINT NOT NULL,
  amount       DECIMAL(38) NOT NULL,
  PRIMARY KEY (merchant_id, currency, day, game_id, subject_code)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- What rounds did to the pools as they were drawn. Only contribution may reach a merchant: the rest tells of unrevealed steps.
CREATE TABLE IF NOT EXISTS jackpot_day (
  merchant_id  BIGINT NOT NULL,
  currency     VARCHAR(8) NOT NULL,
  day          DATE NOT NULL,
  contribution DECIMAL(38) NOT NULL COMMENT 'in 1/10000 units',
  drawn        DECIMAL(38) NOT NULL,
  reseed       DECIMAL(38) NOT NULL,
  PRIMARY KEY (merchant_id, currency, day)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Both are filled from the record, less what still waits in the outbox, which the follower will add.
-- Each INSERT reads both at one instant, and a second run starts afresh.
DELETE FROM game_day;
INSERT INTO game_day (merchant_id, currency, day, game_id, subject_code, amount)
SELECT merchant_id, currency, day, game_id, subject_code, SUM(amount)
FROM (
  SELECT r.merchant_id, r.currency, DATE(l.created_at) AS day, r.game_id, l.subject_code, SUM(l.amount) AS amount
  FROM wallet_log l FORCE INDEX (PRIMARY)
    STRAIGHT_JOIN subject s FORCE INDEX (PRIMARY) ON s.code = l.subject_code AND s.cause = 'round'
    STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = l.cause_id
  GROUP BY 1, 2, 3, 4, 5
  UNION ALL
  SELECT r.merchant_id, r.currency, e.day, r.game_id, e.subject, -e.amount
  FROM outbox o JOIN JSON_TABLE(IF(o.topic = 'entries', o.events, NULL), '$[*]' COLUMNS (
      day DATE PATH '$.day', subject SMALLINT PATH '$.subject', cause BIGINT PATH '$.cause', amount BIGINT PATH '$.amount')) e
    STRAIGHT_JOIN subject s FORCE INDEX (PRIMARY) ON s.code = e.subject AND s.cause = 'round'
    STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = e.cause) t
GROUP BY merchant_id, currency, day, game_id, subject_code HAVING SUM(amount) <> 0;

DELETE FROM jackpot_day;
INSERT INTO jackpot_day (merchant_id, currency, day, contribution, drawn, reseed)
SELECT merchant_id, currency, day, SUM(contribution), SUM(drawn), SUM(reseed)
FROM (
  SELECT merchant_id, currency, DATE(created_at) AS day,
    SUM(jackpot_contribution) AS contribution, SUM(jackpot_win) AS drawn, SUM(jackpot_reseed) AS reseed
  FROM round FORCE INDEX (PRIMARY) WHERE merchant_id <> 0 GROUP BY 1, 2, 3
  UNION ALL
  SELECT r.merchant_id, r.currency, DATE(r.created_at), -r.jackpot_contribution, -r.jackpot_win, -r.jackpot_reseed
  FROM outbox o JOIN JSON_TABLE(IF(o.topic = 'entries', o.events, NULL), '$[*]' COLUMNS (
      subject SMALLINT PATH '$.subject', cause BIGINT PATH '$.cause')) e
    STRAIGHT_JOIN round r FORCE INDEX (PRIMARY) ON r.id = e.cause
  WHERE e.subject = -201) t
GROUP BY merchant_id, currency, day HAVING SUM(contribution) + SUM(drawn) + SUM(reseed) <> 0;

-- The overview reads the latest days of every merchant.
-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.statistics
  WHERE table_schema = DATABASE() AND table_name = 'ledger_day' AND index_name = 'ledger_day_date'), 'DO 0',
  'ALTER TABLE ledger_day ADD KEY ledger_day_date (day), ALGORITHM = INPLACE, LOCK = NONE');
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- This lock orders all changes to the three tables below. In each, a month is its first day.
INSERT INTO turnstile (name) VALUES ('billing') ON DUPLICATE KEY UPDATE name = name;

CREATE TABLE IF NOT EXISTS billing_terms (
  merchant_id BIGINT NOT NULL,
  month       DATE NOT NULL COMMENT 'they apply from this month until that of the next row',
  terms       JSON NOT NULL,
  PRIMARY KEY (merchant_id, month),
  CONSTRAINT billing_terms_merchant FOREIGN KEY (merchant_id) REFERENCES merchant (id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Append-only.
CREATE TABLE IF NOT EXISTS invoice (
  merchant_id BIGINT NOT NULL,
  month       DATE NOT NULL,
  document    JSON NOT NULL COMMENT 'all that it says, so that no later change of a name or a rule reaches it',
  PRIMARY KEY (merchant_id, month),
  CONSTRAINT invoice_merchant FOREIGN KEY (merchant_id) REFERENCES merchant (id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Append-only. What staff add to an invoice, to put an earlier one right.
CREATE TABLE IF NOT EXISTS invoice_correction (
  merchant_id BIGINT NOT NULL,
  month       DATE NOT NULL COMMENT 'of the invoice that carries it',
  number      INT NOT NULL COMMENT 'its place on that invoice',
  request_key VARCHAR(64) NOT NULL,
  corrects    DATE NOT NULL,
  currency    VARCHAR(8) NOT NULL,
  amount      BIGINT NOT NULL,
  note        VARCHAR(200) NOT NULL,
  PRIMARY KEY (merchant_id, month, number),
  UNIQUE KEY invoice_correction_once (merchant_id, request_key),
  CONSTRAINT invoice_correction_is_later CHECK (month > corrects AND amount <> 0)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;
