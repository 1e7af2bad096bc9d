-- Several currencies, and test merchants.
--
-- Each table gets its currency with the deployment's as the default, which gives that to the rows that it has.
-- The default is then dropped, so that no later row can leave its currency unsaid.

-- +goose NO TRANSACTION
-- +goose Up

CREATE TABLE IF NOT EXISTS currency (
  code     VARCHAR(8) NOT NULL PRIMARY KEY,
  decimals TINYINT NULL COMMENT 'NULL unless staff have stated them',
  scale    BIGINT NOT NULL COMMENT 'the minor units that play the part of a million in deployment.currency',
  CONSTRAINT currency_scale CHECK (scale > 0)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

INSERT INTO currency (code, scale) SELECT d.currency, 1000000 FROM deployment d ON DUPLICATE KEY UPDATE code = code;

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'merchant' AND column_name = 'currency'), 'DO 0', CONCAT("
  ALTER TABLE merchant
    ADD COLUMN currency VARCHAR(8) NOT NULL DEFAULT ", QUOTE(IFNULL((SELECT currency FROM deployment), '')), " COMMENT 'its first, which never changes',
    ADD COLUMN test BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'never changes',
    ALGORITHM = INSTANT"));
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
ALTER TABLE merchant ALTER currency DROP DEFAULT;
-- +goose StatementEnd

-- Every currency of a merchant. The limits of its first are those of merchant.market, and are 0 here.
CREATE TABLE IF NOT EXISTS merchant_currency (
  merchant_id      BIGINT NOT NULL,
  currency         VARCHAR(8) NOT NULL,
  max_bet          BIGINT NOT NULL DEFAULT 0,
  daily_loss_limit BIGINT NOT NULL DEFAULT 0,
  PRIMARY KEY (merchant_id, currency),
  CONSTRAINT merchant_currency_merchant FOREIGN KEY (merchant_id) REFERENCES merchant (id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

INSERT INTO merchant_currency (merchant_id, currency) SELECT m.id, m.currency FROM merchant m ON DUPLICATE KEY UPDATE merchant_id = merchant_id;

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'player' AND column_name = 'currency'), 'DO 0', CONCAT("
  ALTER TABLE player
    ADD COLUMN currency VARCHAR(8) NOT NULL DEFAULT ", QUOTE(IFNULL((SELECT currency FROM deployment), '')), " COMMENT 'of all their money; it never changes',
    ADD COLUMN realm ENUM('live', 'test', 'demo') NOT NULL DEFAULT 'live' COMMENT 'never changes',
    ALGORITHM = INSTANT"));
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
ALTER TABLE player ALTER currency DROP DEFAULT;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'round' AND column_name = 'currency'), 'DO 0', CONCAT("
  ALTER TABLE round
    ADD COLUMN currency VARCHAR(8) NOT NULL DEFAULT ", QUOTE(IFNULL((SELECT currency FROM deployment), '')), ", ALGORITHM = INSTANT"));
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
ALTER TABLE round ALTER currency DROP DEFAULT;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'jackpot_pool' AND column_name = 'currency'), 'DO 0', CONCAT("
  ALTER TABLE jackpot_pool
    ADD COLUMN currency VARCHAR(8) NOT NULL DEFAULT ", QUOTE(IFNULL((SELECT currency FROM deployment), '')), ",
    ADD COLUMN owner BIGINT NOT NULL DEFAULT 0 COMMENT 'a test merchant, or 0 for all live play',
    DROP PRIMARY KEY, ADD PRIMARY KEY (game_id, currency, owner, shard)"));
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
ALTER TABLE jackpot_pool ALTER currency DROP DEFAULT;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'water_snapshot' AND column_name = 'currency'), 'DO 0', CONCAT("
  ALTER TABLE water_snapshot
    ADD COLUMN currency VARCHAR(8) NOT NULL DEFAULT ", QUOTE(IFNULL((SELECT currency FROM deployment), '')), ",
    DROP PRIMARY KEY, ADD PRIMARY KEY (taken_at, owner, game_id, currency),
    DROP KEY water_snapshot_level, ADD KEY water_snapshot_level (owner, game_id, currency, taken_at)"));
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
ALTER TABLE water_snapshot ALTER currency DROP DEFAULT;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'ledger_day' AND column_name = 'currency'), 'DO 0', CONCAT("
  ALTER TABLE ledger_day
    ADD COLUMN currency VARCHAR(8) NOT NULL DEFAULT ", QUOTE(IFNULL((SELECT currency FROM deployment), '')), ",
    DROP PRIMARY KEY, ADD PRIMARY KEY (merchant_id, currency, day, subject_code)"));
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
ALTER TABLE ledger_day ALTER currency DROP DEFAULT;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'transfer_day' AND column_name = 'currency'), 'DO 0', CONCAT("
  ALTER TABLE transfer_day
    ADD COLUMN currency VARCHAR(8) NOT NULL DEFAULT ", QUOTE(IFNULL((SELECT currency FROM deployment), '')), ",
    DROP PRIMARY KEY, ADD PRIMARY KEY (merchant_id, currency, day, kind)"));
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
ALTER TABLE transfer_day ALTER currency DROP DEFAULT;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'figure_day' AND column_name = 'currency'), 'DO 0', CONCAT("
  ALTER TABLE figure_day
    ADD COLUMN currency VARCHAR(8) NOT NULL DEFAULT ", QUOTE(IFNULL((SELECT currency FROM deployment), '')), ",
    DROP PRIMARY KEY, ADD PRIMARY KEY (merchant_id, currency, day, field)"));
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
ALTER TABLE figure_day ALTER currency DROP DEFAULT;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'play_hour' AND column_name = 'currency'), 'DO 0', CONCAT("
  ALTER TABLE play_hour
    ADD COLUMN currency VARCHAR(8) NOT NULL DEFAULT ", QUOTE(IFNULL((SELECT currency FROM deployment), '')), ",
    DROP PRIMARY KEY, ADD PRIMARY KEY (game_id, hour, merchant_id, currency, math_id, table_id),
    DROP KEY play_hour_merchant, ADD KEY play_hour_merchant (merchant_id, currency, hour)"));
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
ALTER TABLE play_hour ALTER currency DROP DEFAULT;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'game_config' AND column_name = 'currency_levels'), 'DO 0', "
  ALTER TABLE game_config
    ADD COLUMN currency_levels JSON NULL COMMENT 'by currency, the bet levels that replace the scaled ones',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd
