-- Sessions, and the transfers that open and close them.

-- +goose NO TRANSACTION
-- +goose Up
CREATE TABLE IF NOT EXISTS session (
  id            BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  uuid          CHAR(36) NOT NULL COMMENT 'unlike id, never issued again after a restore',
  uid           BIGINT NOT NULL,
  game_id       VARCHAR(32) NOT NULL COMMENT 'where the player is now',
  status        ENUM('pending', 'credited', 'cashing_out', 'cashed_out', 'failed') NOT NULL,
  reason        VARCHAR(32) NOT NULL DEFAULT '' COMMENT 'why it is closing or failed',
  client        VARCHAR(64) NOT NULL DEFAULT '' COMMENT 'the one Centrifugo connection that may play',
  token_id      VARCHAR(64) NOT NULL DEFAULT '',
  wait_until    DATETIME(6) NULL COMMENT 'when the latest connect stops waiting for the deposit',
  connected_at  DATETIME(6) NULL,
  missing_since DATETIME(6) NULL,
  opening_net   BIGINT NOT NULL DEFAULT 0 COMMENT 'wallet.play_net as it began',
  checked_at    DATETIME(6) NULL COMMENT 'when the player last answered a reality check',
  created_at    DATETIME(6) NOT NULL,
  updated_at    DATETIME(6) NOT NULL,
  open_uid      BIGINT AS (IF(status IN ('pending', 'credited', 'cashing_out'), uid, NULL)) STORED,
  UNIQUE KEY session_uuid (uuid),
  UNIQUE KEY session_one_open (open_uid),
  KEY session_player (uid, id),
  KEY session_status (status),
  CONSTRAINT session_wallet FOREIGN KEY (uid) REFERENCES wallet (uid)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- A row holds all that the merchant is sent, so every attempt says the same.
CREATE TABLE IF NOT EXISTS transfer (
  id             CHAR(36) NOT NULL PRIMARY KEY COMMENT 'the req_id; derived from session.uuid and kind',
  session_id     BIGINT NOT NULL,
  kind           ENUM('deposit', 'cashout', 'rebate') NOT NULL,
  status         ENUM('new', 'sent', 'rejected', 'done', 'failed') NOT NULL,
  uid            BIGINT NOT NULL,
  merchant_id    BIGINT NOT NULL,
  merchant_uid   VARCHAR(64) NOT NULL,
  game_id        VARCHAR(32) NOT NULL,
  currency       VARCHAR(8) NOT NULL,
  launch_req_id  VARCHAR(64) NOT NULL DEFAULT '',
  amount         BIGINT NOT NULL COMMENT 'a deposit has 0 until it is done',
  merchant_tx_id VARCHAR(255) NOT NULL DEFAULT '',
  attempts       INT NOT NULL DEFAULT 0,
  last_error     VARCHAR(255) NOT NULL DEFAULT '',
  tried_at       DATETIME(6) NULL,
  next_try_at    DATETIME(6) NULL COMMENT 'NULL once finished',
  confirm_at     DATETIME(6) NULL COMMENT 'when to ask the merchant about an outcome that was resolved by hand',
  created_at     DATETIME(6) NOT NULL,
  finished_at    DATETIME(6) NULL,
  UNIQUE KEY transfer_one_of_a_kind (session_id, kind),
  KEY transfer_due (next_try_at),
  KEY transfer_unconfirmed (confirm_at),
  KEY transfer_finished (merchant_id, finished_at),
  CONSTRAINT transfer_session FOREIGN KEY (session_id) REFERENCES session (id),
  CONSTRAINT transfer_amount CHECK (amount BETWEEN IF(kind = 'deposit', 0, 1) AND 9007199254740991),
  CONSTRAINT transfer_owed_never_fails CHECK (kind = 'deposit' OR status <> 'failed'),
  CONSTRAINT transfer_unfinished_is_due CHECK ((next_try_at IS NULL) = (status IN ('done', 'failed')))
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Money for a player that is not a round's. The row is the entry's cause, and waits while their money is in transit.
CREATE TABLE IF NOT EXISTS payment (
  id           BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  payment_key  VARCHAR(100) NOT NULL COMMENT 'unlike id, the same after a restore',
  uid          BIGINT NOT NULL,
  subject_code SMALLINT NOT NULL,
  amount       BIGINT NOT NULL,
  created_at   DATETIME(6) NOT NULL,
  paid_at      DATETIME(6) NULL,
  UNIQUE KEY payment_once (payment_key),
  KEY payment_player (uid, created_at),
  KEY payment_waiting (paid_at),
  CONSTRAINT payment_wallet FOREIGN KEY (uid) REFERENCES wallet (uid),
  CONSTRAINT payment_sign CHECK (SIGN(amount) = SIGN(subject_code)),
  CONSTRAINT payment_taking_never_waits CHECK (amount > 0 OR paid_at IS NOT NULL)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;
