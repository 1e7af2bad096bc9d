-- Each promotion has one currency, and a test merchant's bets have liabilities of their own.
-- What is stored gets the deployment's currency, by a default that is then dropped.

-- +goose NO TRANSACTION
-- +goose Up

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'tournament' AND column_name = 'currency'), 'DO 0', CONCAT("
  ALTER TABLE tournament
    ADD COLUMN currency VARCHAR(8) NOT NULL DEFAULT ", QUOTE(IFNULL((SELECT currency FROM deployment), '')), " COMMENT 'never changed', ALGORITHM = INSTANT"));
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
ALTER TABLE tournament ALTER currency DROP DEFAULT;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'campaign' AND column_name = 'currency'), 'DO 0', CONCAT("
  ALTER TABLE campaign
    ADD COLUMN currency VARCHAR(8) NOT NULL DEFAULT ", QUOTE(IFNULL((SELECT currency FROM deployment), '')), " COMMENT 'never changed', ALGORITHM = INSTANT"));
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
ALTER TABLE campaign ALTER currency DROP DEFAULT;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'board_rules' AND column_name = 'currency'), 'DO 0', CONCAT("
  ALTER TABLE board_rules
    ADD COLUMN currency VARCHAR(8) NOT NULL DEFAULT ", QUOTE(IFNULL((SELECT currency FROM deployment), '')), ",
    DROP PRIMARY KEY, ADD PRIMARY KEY (merchant_id, currency)"));
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
ALTER TABLE board_rules ALTER currency DROP DEFAULT;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'board_day' AND column_name = 'currency'), 'DO 0', CONCAT("
  ALTER TABLE board_day
    ADD COLUMN currency VARCHAR(8) NOT NULL DEFAULT ", QUOTE(IFNULL((SELECT currency FROM deployment), '')), ",
    DROP KEY board_day_once, ADD UNIQUE KEY board_day_once (merchant_id, currency, day)"));
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
ALTER TABLE board_day ALTER currency DROP DEFAULT;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'bet' AND column_name = 'realm'), 'DO 0', "
  ALTER TABLE bet ADD COLUMN realm ENUM('live', 'test') NOT NULL DEFAULT 'live', ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'bet_liability' AND column_name = 'owner'), 'DO 0', "
  ALTER TABLE bet_liability
    ADD COLUMN owner BIGINT NOT NULL DEFAULT 0 COMMENT 'a test merchant, or 0 for all live bets',
    DROP PRIMARY KEY, ADD PRIMARY KEY (outcome_id, currency, owner),
    DROP KEY bet_liability_size, ADD KEY bet_liability_size (owner, currency, amount)");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- Those that are decided get it too, since a request that is sent again under its key must equal the stored one.
UPDATE staff_request SET details = JSON_INSERT(details, '$.currency', (SELECT currency FROM deployment))
WHERE kind IN ('tournament', 'early_end', 'boards', 'campaign', 'bet_decision', 'debt');
