-- A game's stop, who approved what the log records, and ending a tournament early as a request.

-- +goose NO TRANSACTION
-- +goose Up

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'game' AND column_name = 'stopped'), 'DO 0', "
  ALTER TABLE game
    ADD COLUMN stopped BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'in maintenance for every merchant, whatever game_config says',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'audit_log' AND column_name = 'approver'), 'DO 0', "
  ALTER TABLE audit_log
    ADD COLUMN approver   VARCHAR(64) NOT NULL DEFAULT '' COMMENT 'the second person, if it took one',
    ADD COLUMN request_id BIGINT NOT NULL DEFAULT 0 COMMENT 'the staff_request that they approved',
    ADD KEY audit_log_time (created_at),
    ADD KEY audit_log_actor (actor, created_at),
    ADD KEY audit_log_actor_action (actor, action, created_at),
    ADD KEY audit_log_approver (approver, created_at),
    ADD KEY audit_log_approver_action (approver, action, created_at)");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

ALTER TABLE staff_request MODIFY kind ENUM('adjustment', 'resolution', 'math', 'tournament', 'boards', 'campaign', 'move',
  'market_result', 'bet_decision', 'debt', 'early_end') NOT NULL;
