-- Bet modes, and what a step shows beyond its grid. A round's bet stays what it cost, so nothing that sums bets changes.

-- +goose NO TRANSACTION
-- +goose Up

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'round' AND column_name = 'bet_mode'), 'DO 0', "
  ALTER TABLE round
    ADD COLUMN bet_mode VARCHAR(10) NULL COMMENT 'its name in the paytable; NULL for an ordinary spin',
    ADD COLUMN base_bet BIGINT NULL COMMENT 'in a bet mode, the bet level that prizes go by',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'round_step' AND column_name = 'extras'), 'DO 0', "
  ALTER TABLE round_step ADD COLUMN extras TEXT NULL COMMENT 'JSON, as the player receives it; NULL if there are none', ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd
