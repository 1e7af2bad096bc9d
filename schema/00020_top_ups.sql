-- Top-ups, which are further deposits of a session, and the links by which a player gets to a merchant's cashier or app.

-- +goose NO TRANSACTION
-- +goose Up

INSERT INTO subject (code, name, cause, in_turnover, show_player, category) VALUES (102, 'delayed_top_up', 'payment', FALSE, TRUE, 'transfer')
ON DUPLICATE KEY UPDATE code = code;

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'transfer' AND column_name = 'top_up'), 'DO 0', "
  ALTER TABLE transfer
    ADD COLUMN top_up SMALLINT NOT NULL DEFAULT 0 COMMENT 'counts the deposits of a session after its first; the cause_step of its entry',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.statistics
  WHERE table_schema = DATABASE() AND table_name = 'transfer' AND index_name = 'transfer_one_of_a_kind' AND column_name = 'top_up'), 'DO 0', "
  ALTER TABLE transfer
    DROP KEY transfer_one_of_a_kind, ADD UNIQUE KEY transfer_one_of_a_kind (session_id, kind, top_up),
    ALGORITHM = INPLACE, LOCK = NONE");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'session' AND column_name = 'top_ups'), 'DO 0', "
  ALTER TABLE session
    ADD COLUMN has_cashier BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'its client can top up, and so may come in with nothing',
    ADD COLUMN top_ups     SMALLINT NOT NULL DEFAULT 0 COMMENT 'the number of its last top-up',
    ADD COLUMN topping_up  BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'that one is unfinished, so the wallet is not drained',
    ADD COLUMN debit_again BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'a top-up was asked for after the unfinished deposit had been sent',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'merchant' AND column_name = 'cashier_url'), 'DO 0', "
  ALTER TABLE merchant
    ADD COLUMN cashier_url VARCHAR(512) NOT NULL DEFAULT '',
    ADD COLUMN app_schemes VARCHAR(512) NOT NULL DEFAULT '[]' COMMENT 'JSON: what its links may start with, beside http and https',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd
