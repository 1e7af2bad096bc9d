-- The back office: its staff, and what they ask of one another.

-- +goose NO TRANSACTION
-- +goose Up
CREATE TABLE IF NOT EXISTS staff (
  name          VARCHAR(64) NOT NULL PRIMARY KEY COMMENT 'never reused, since the audit log names it',
  role          ENUM('viewer', 'operator', 'admin') NOT NULL,
  enabled       BOOLEAN NOT NULL DEFAULT TRUE,
  password_hash VARCHAR(255) NOT NULL COMMENT 'Argon2id, in the PHC format',
  created_at    DATETIME(6) NOT NULL DEFAULT NOW(6)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS staff_login (
  token_hash BINARY(32) NOT NULL PRIMARY KEY,
  name       VARCHAR(64) NOT NULL,
  expires_at DATETIME(6) NOT NULL,
  CONSTRAINT staff_login_staff FOREIGN KEY (name) REFERENCES staff (name)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS staff_guess (
  source     BINARY(32) NOT NULL PRIMARY KEY COMMENT 'the hash of a name or an address: people type passwords as names',
  guesses    INT NOT NULL,
  expires_at DATETIME(6) NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Anything that may need a second person. One that does not is done in the transaction that makes it.
CREATE TABLE IF NOT EXISTS staff_request (
  id              BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  request_key     VARCHAR(64) NOT NULL COMMENT 'the sender chooses it, so sending it twice asks once',
  kind            ENUM('adjustment', 'resolution', 'math', 'tournament', 'boards', 'campaign') NOT NULL,
  details         JSON NOT NULL,
  status          ENUM('waiting', 'done', 'rejected') NOT NULL,
  asked_by        VARCHAR(64) NOT NULL,
  reason          VARCHAR(1000) NOT NULL,
  decided_by      VARCHAR(64) NOT NULL DEFAULT '',
  decision_reason VARCHAR(1000) NOT NULL DEFAULT '',
  created_at      DATETIME(6) NOT NULL DEFAULT NOW(6),
  UNIQUE KEY staff_request_once (request_key),
  KEY staff_request_status (status),
  CONSTRAINT staff_request_two_people CHECK (status <> 'done' OR decided_by <> asked_by)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS math_upload (
  request_id BIGINT NOT NULL PRIMARY KEY,
  paytable   MEDIUMBLOB NOT NULL,
  strips     MEDIUMBLOB NOT NULL,
  study_at   DATETIME(6) NULL COMMENT 'when a worker may take it, or take it over; NULL once studied',
  findings   JSON NULL,
  report     MEDIUMBLOB NULL COMMENT 'the PAR sheet',
  KEY math_upload_due (study_at),
  CONSTRAINT math_upload_request FOREIGN KEY (request_id) REFERENCES staff_request (id)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;
