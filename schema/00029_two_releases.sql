-- What lets the processes of two releases run side by side.

-- +goose NO TRANSACTION
-- +goose Up

-- Every later migration begins by adding its own row, so one that is half applied has it too.
CREATE TABLE IF NOT EXISTS schema_support (
  version       BIGINT NOT NULL PRIMARY KEY COMMENT 'a migration that has begun',
  oldest_binary BIGINT NOT NULL COMMENT 'the schema of the oldest release that can run beside it'
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

INSERT INTO schema_support (version, oldest_binary) VALUES (29, 29) ON DUPLICATE KEY UPDATE version = version;

-- The scripts, styles and images of each release that may be running. A file's name changes with its content.
CREATE TABLE IF NOT EXISTS page_asset (
  name           VARCHAR(255) NOT NULL PRIMARY KEY,
  content        MEDIUMBLOB NOT NULL COMMENT 'as COMPRESS gives it',
  schema_version BIGINT NOT NULL COMMENT 'of the latest release that has it'
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;
