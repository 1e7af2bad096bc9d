-- Where each call to a wallet was sent, whom each request of staff concerns, and
-- the transfers about which a merchant disagrees.
--
-- MySQL has no ADD COLUMN IF NOT EXISTS, so an ALTER is prepared only while its column is missing.

-- +goose NO TRANSACTION
-- +goose Up

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'transfer' AND column_name = 'wallet_url'), 'DO 0', "
  ALTER TABLE transfer
    ADD COLUMN wallet_url VARCHAR(512) NOT NULL DEFAULT '' COMMENT 'where it was sent, and where every later call about it goes',
    ADD COLUMN moved_by   BIGINT NULL COMMENT 'the staff_request that last changed that',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

UPDATE transfer t FORCE INDEX (transfer_due) STRAIGHT_JOIN merchant m ON m.id = t.merchant_id
SET t.wallet_url = m.wallet_url
WHERE t.next_try_at IS NOT NULL AND t.status <> 'new' AND t.wallet_url = '';

UPDATE transfer t FORCE INDEX (transfer_unconfirmed) STRAIGHT_JOIN merchant m ON m.id = t.merchant_id
SET t.wallet_url = m.wallet_url
WHERE t.confirm_at IS NOT NULL AND t.wallet_url = '';

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'draw_award' AND column_name = 'wallet_url'), 'DO 0', "
  ALTER TABLE draw_award
    ADD COLUMN wallet_url VARCHAR(512) NOT NULL DEFAULT '' COMMENT 'where its goods were sent, and where every later call about them goes',
    ADD COLUMN moved_by   BIGINT NULL COMMENT 'the staff_request that last changed that',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- Even goods with no attempt on record may have been sent.
UPDATE draw_award a FORCE INDEX (draw_award_due) STRAIGHT_JOIN player p ON p.uid = a.uid STRAIGHT_JOIN merchant m ON m.id = p.merchant_id
SET a.wallet_url = m.wallet_url
WHERE a.due_at IS NOT NULL AND a.kind = 'goods' AND a.wallet_url = '';

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'staff_request' AND column_name = 'uid'), 'DO 0', "
  ALTER TABLE staff_request
    MODIFY kind   ENUM('adjustment', 'resolution', 'math', 'tournament', 'boards', 'campaign', 'move') NOT NULL,
    MODIFY status ENUM('waiting', 'done', 'rejected', 'closed') NOT NULL,
    ADD COLUMN merchant_id BIGINT NOT NULL DEFAULT 0 COMMENT 'whom it concerns; 0 for math',
    ADD COLUMN uid         BIGINT NOT NULL DEFAULT 0 COMMENT '0 unless it concerns one player',
    ADD COLUMN decided_at  DATETIME(6) NULL COMMENT 'NULL while it waits',
    ADD KEY staff_request_concerns (merchant_id, uid, decided_at)");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

UPDATE staff_request r
  LEFT JOIN transfer t ON t.id = r.details->>'$.transferId' COLLATE utf8mb4_0900_bin
  LEFT JOIN player p ON p.uid = COALESCE(t.uid, CAST(r.details->>'$.uid' AS SIGNED))
SET r.uid = COALESCE(p.uid, 0), r.merchant_id = COALESCE(p.merchant_id, CAST(r.details->>'$.merchantId' AS SIGNED), 0)
WHERE r.merchant_id = 0;

UPDATE staff_request r
SET decided_at = COALESCE((SELECT MAX(l.created_at) FROM audit_log l WHERE l.target = CONCAT('request:', r.id)), r.created_at)
WHERE status <> 'waiting' AND decided_at IS NULL;

-- A finished transfer that its merchant has contradicted. It moves no money.
CREATE TABLE IF NOT EXISTS dispute (
  transfer_id  CHAR(36) NOT NULL PRIMARY KEY,
  their_status ENUM('done', 'rejected', 'not_found') NOT NULL,
  their_amount BIGINT NOT NULL,
  created_at   DATETIME(6) NOT NULL,
  settled_at   DATETIME(6) NULL,
  settled_by   VARCHAR(64) NOT NULL DEFAULT '',
  settlement   VARCHAR(1000) NOT NULL DEFAULT '' COMMENT 'how the difference was made good',
  KEY dispute_open (settled_at, created_at),
  CONSTRAINT dispute_transfer FOREIGN KEY (transfer_id) REFERENCES transfer (id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

INSERT INTO dispute (transfer_id, their_status, their_amount, created_at)
SELECT target, new_value->>'$.status', new_value->>'$.amount', created_at FROM audit_log WHERE action = 'transfer.contradicted'
ON DUPLICATE KEY UPDATE transfer_id = transfer_id;
