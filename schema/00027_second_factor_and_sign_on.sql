-- Staff's second factors, and accounts that log in through an OpenID Connect provider.

-- +goose NO TRANSACTION
-- +goose Up

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'staff' AND column_name = 'factor_key'), 'DO 0', "
  ALTER TABLE staff
    ADD COLUMN factor_key      VARBINARY(128) NULL COMMENT 'the TOTP key under SLOTD_SECRETS_KEY',
    ADD COLUMN factor_step     BIGINT NOT NULL DEFAULT 0 COMMENT 'the time step of the last code that was accepted',
    ADD COLUMN factor_required BOOLEAN NOT NULL DEFAULT FALSE,
    ADD COLUMN sso_issuer      VARCHAR(255) NULL COMMENT 'of an account that has no password, and logs in through this provider',
    ADD COLUMN sso_subject     VARCHAR(255) NULL,
    ADD UNIQUE KEY staff_identity (sso_issuer, sso_subject)");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'staff_login' AND column_name = 'second_factor'), 'DO 0', "
  ALTER TABLE staff_login
    ADD COLUMN second_factor BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'one was shown, to slotd or to the provider',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- A code is deleted as it is used.
CREATE TABLE IF NOT EXISTS staff_recovery_code (
  name      VARCHAR(64) NOT NULL,
  code_hash BINARY(32) NOT NULL,
  PRIMARY KEY (name, code_hash),
  CONSTRAINT staff_recovery_code_staff FOREIGN KEY (name) REFERENCES staff (name)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS staff_policy (
  id              TINYINT NOT NULL PRIMARY KEY,
  factor_required BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'of every account',
  CONSTRAINT staff_policy_is_single CHECK (id = 1)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

INSERT INTO staff_policy (id) VALUES (1) ON DUPLICATE KEY UPDATE id = id;

INSERT INTO turnstile (name) VALUES ('sign-ons') ON DUPLICATE KEY UPDATE name = name;
