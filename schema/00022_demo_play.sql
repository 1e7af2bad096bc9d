-- Demo play.
--
-- A demo has a player, a wallet and rounds, and no session, so the cashier never sees it. Its rounds have
-- merchant 0, so no merchant's books count them. Unlike wallet_log, these tables have their rows deleted.

-- +goose NO TRANSACTION
-- +goose Up

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'wallet' AND column_name = 'demo'), 'DO 0', "
  ALTER TABLE wallet
    ADD COLUMN demo BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'it holds play money, whose entries are in demo_log; never changes',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

CREATE TABLE IF NOT EXISTS demo_log LIKE wallet_log;

-- What a session is to real play. The wallet's lock guards it.
CREATE TABLE IF NOT EXISTS demo (
  uid         BIGINT NOT NULL PRIMARY KEY,
  merchant_id BIGINT NOT NULL,
  game_id     VARCHAR(32) NOT NULL,
  visitor     VARCHAR(64) NOT NULL COMMENT 'the merchant_uid for which it was launched, if any; their freeze stops it',
  client      VARCHAR(64) NOT NULL DEFAULT '' COMMENT 'the one Centrifugo connection that may play',
  jackpot     BIGINT NOT NULL COMMENT 'its own, which neither grows nor shrinks',
  rounds      INT NOT NULL DEFAULT 0 COMMENT 'how many of its rounds are stored',
  created_at  DATETIME(6) NOT NULL,
  checked_at  DATETIME(6) NOT NULL COMMENT 'its last reality check, or else its beginning',
  active_at   DATETIME(6) NOT NULL COMMENT 'its last connect or bet, or else its beginning',
  KEY demo_merchant (merchant_id, active_at),
  KEY demo_idle (active_at),
  KEY demo_long (rounds),
  CONSTRAINT demo_wallet FOREIGN KEY (uid) REFERENCES wallet (uid)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;

INSERT INTO turnstile (name) VALUES ('demos') ON DUPLICATE KEY UPDATE name = name;
