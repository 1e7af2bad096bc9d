-- The seamless wallet, whose merchant keeps the balance and hears of each bet and win. Those calls are rows of transfer.

-- +goose NO TRANSACTION
-- +goose Up

-- Their cause is a bet as the merchant knows it, by its round_id. That is no row of round if it is a sports bet.
INSERT INTO subject (code, name, cause, in_turnover, show_player, category) VALUES
  ( 103, 'bet_call',    'bet', FALSE, FALSE, 'transfer'),
  (-103, 'win_call',    'bet', FALSE, FALSE, 'transfer'),
  (-104, 'refund_call', 'bet', FALSE, FALSE, 'transfer')
ON DUPLICATE KEY UPDATE code = code;

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'merchant' AND column_name = 'wallet_kind'), 'DO 0', "
  ALTER TABLE merchant
    ADD COLUMN wallet_kind ENUM('transfer', 'seamless') NOT NULL DEFAULT 'transfer' COMMENT 'that of new sessions',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'session' AND column_name = 'seamless'), 'DO 0', "
  ALTER TABLE session
    ADD COLUMN seamless      BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'it has no deposit, and asks the merchant for each bet; never changes',
    ADD COLUMN shown_balance BIGINT NOT NULL DEFAULT 0 COMMENT 'the merchant''s latest answer, and the wins since; only to show',
    ADD COLUMN last_bet      CHAR(36) NOT NULL DEFAULT '' COMMENT 'its latest transfer of kind bet, which alone can be undecided',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'round' AND column_name = 'bet_call'), 'DO 0', "
  ALTER TABLE round ADD COLUMN bet_call CHAR(36) NULL COMMENT 'the transfer that paid for it, in a seamless wallet', ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'bet' AND column_name = 'bet_call'), 'DO 0', "
  ALTER TABLE bet ADD COLUMN bet_call CHAR(36) NULL COMMENT 'the transfer that paid its stake, in a seamless wallet', ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- MySQL copies the table to hold its rows to the new checks, and takes no write to it meanwhile.
-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'transfer' AND column_name = 'round_id'), 'DO 0', "
  ALTER TABLE transfer
    MODIFY kind   ENUM('deposit', 'cashout', 'rebate', 'bet', 'win', 'rollback', 'refund') NOT NULL,
    MODIFY status ENUM('new', 'sent', 'rejected', 'done', 'failed', 'rolled_back') NOT NULL,
    ADD COLUMN forward       SMALLINT NOT NULL DEFAULT 0 COMMENT 'counts the cash-outs that a seamless session sends while it is open',
    ADD COLUMN round_id      BIGINT NOT NULL DEFAULT 0 COMMENT 'shared by a bet and the call that ends it; a round has it only if the bet became one',
    ADD COLUMN bet_id        VARCHAR(36) NOT NULL DEFAULT '' COMMENT 'the bet that a win, a rollback or a refund ends',
    ADD COLUMN player_req_id VARCHAR(64) NOT NULL DEFAULT '' COMMENT 'the reqId of a bet''s spin or slip',
    ADD COLUMN grant_id      BIGINT NOT NULL DEFAULT 0 COMMENT 'of a free round',
    ADD COLUMN jackpot       BIGINT NOT NULL DEFAULT 0 COMMENT 'the part of a win that is one',
    DROP KEY transfer_one_of_a_kind, ADD UNIQUE KEY transfer_one_of_a_kind (session_id, kind, top_up, forward, round_id),
    DROP CHECK transfer_amount, DROP CHECK transfer_owed_never_fails, DROP CHECK transfer_unfinished_is_due,
    ADD CONSTRAINT transfer_amount CHECK (amount BETWEEN IF(kind IN ('cashout', 'rebate'), 1, 0) AND 9007199254740991 AND jackpot BETWEEN 0 AND amount),
    ADD CONSTRAINT transfer_owed_never_fails CHECK (kind = 'bet' OR (status <> 'rolled_back' AND (kind = 'deposit' OR status <> 'failed'))),
    ADD CONSTRAINT transfer_unfinished_is_due CHECK ((next_try_at IS NULL) = (status IN ('done', 'failed', 'rolled_back')))");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd
