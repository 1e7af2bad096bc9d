-- The prizes that their winners have not been told of.

-- +goose NO TRANSACTION
-- +goose Up

-- A row is deleted once its player's page has shown it. No payment waits for that.
CREATE TABLE IF NOT EXISTS prize_notice (
  uid         BIGINT NOT NULL,
  payment_key VARCHAR(100) NOT NULL,
  pushed      BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'it is paid, and any page that was open has heard',
  PRIMARY KEY (uid, payment_key),
  KEY prize_notice_pushed (pushed)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

INSERT INTO prize_notice (uid, payment_key)
SELECT p.uid, p.payment_key FROM payment p FORCE INDEX (payment_waiting) WHERE p.paid_at IS NULL AND p.subject_code IN (401, 402, 403)
ON DUPLICATE KEY UPDATE pushed = pushed;
