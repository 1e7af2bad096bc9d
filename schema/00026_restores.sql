-- What follows a recovery that lost commits: merchants' books are adopted, and the ledger is corrected to them.

-- +goose NO TRANSACTION
-- +goose Up

-- A correction's cause is its session, and its step its number there.
INSERT INTO subject (code, name, cause, in_turnover, show_player, category) VALUES
  ( 104, 'stranded_refund',   'payment', FALSE, TRUE, 'transfer'),
  ( 601, 'correction_in',     'session', FALSE, TRUE, 'restore'),
  (-601, 'correction_out',    'session', FALSE, TRUE, 'restore'),
  ( 602, 'lost_bet_refund',   'payment', FALSE, TRUE, 'restore')
ON DUPLICATE KEY UPDATE code = code;

-- Append-only.
CREATE TABLE IF NOT EXISTS restore (
  id         BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  backup_at  DATETIME(6) NOT NULL COMMENT 'the last time that the recovered database knew of',
  began_at   DATETIME(6) NOT NULL,
  feed_floor BIGINT NOT NULL COMMENT 'every feed goes on from the position after this'
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- What was done about each player, and what could not be known.
CREATE TABLE IF NOT EXISTS restore_finding (
  restore_id  BIGINT NOT NULL,
  merchant_id BIGINT NOT NULL,
  uid         BIGINT NOT NULL,
  class       VARCHAR(16) NOT NULL,
  item        VARCHAR(48) NOT NULL COMMENT 'a transfer''s id, or a name such as round:7',
  amount      BIGINT NOT NULL,
  PRIMARY KEY (restore_id, merchant_id, uid, class, item)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Append-only. Play that a restore lost, as one amount.
CREATE TABLE IF NOT EXISTS correction (
  session_id BIGINT NOT NULL,
  number     SMALLINT NOT NULL,
  restore_id BIGINT NOT NULL,
  basis      VARCHAR(48) NOT NULL COMMENT 'the transfer that shows it, or the thing that had been paid',
  amount     BIGINT NOT NULL,
  rebate     BIGINT NOT NULL COMMENT 'what that play earned, which never passes through the wallet',
  PRIMARY KEY (session_id, number),
  CONSTRAINT correction_session FOREIGN KEY (session_id) REFERENCES session (id),
  CONSTRAINT correction_restore FOREIGN KEY (restore_id) REFERENCES restore (id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Money that reached a player in the lost time, and that may come up to be paid again. The wallet's lock guards a row.
CREATE TABLE IF NOT EXISTS prepayment (
  id         CHAR(36) NOT NULL PRIMARY KEY COMMENT 'that of the cash-out which would pay it to a player who is away',
  uid        BIGINT NOT NULL,
  restore_id BIGINT NOT NULL,
  basis      VARCHAR(48) NOT NULL COMMENT 'as in correction',
  amount     BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'merchant' AND column_name = 'restore_awaits'), 'DO 0', "
  ALTER TABLE merchant
    ADD COLUMN restore_awaits ENUM('', 'books', 'exclusions') NOT NULL DEFAULT '' COMMENT 'what the latest restore still needs of it',
    ADD COLUMN restore_id     BIGINT NULL COMMENT 'the restore that began its hold, whose times say what it has lost',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'transfer' AND column_name = 'restore_id'), 'DO 0', "
  ALTER TABLE transfer ADD COLUMN restore_id BIGINT NULL COMMENT 'set if it was adopted from its merchant''s books', ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd
