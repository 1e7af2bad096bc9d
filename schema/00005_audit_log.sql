-- What people did by hand, and what contradicted them. Append-only.

-- +goose NO TRANSACTION
-- +goose Up
CREATE TABLE IF NOT EXISTS audit_log (
  id         BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  created_at DATETIME(6) NOT NULL DEFAULT NOW(6),
  actor      VARCHAR(64) NOT NULL,
  action     VARCHAR(64) NOT NULL,
  target     VARCHAR(64) NOT NULL,
  reason     VARCHAR(1000) NOT NULL,
  old_value  JSON NOT NULL,
  new_value  JSON NOT NULL,
  once       BOOLEAN NULL COMMENT 'TRUE where the action can happen to its target only once; otherwise NULL',
  UNIQUE KEY audit_log_once (target, action, once),
  KEY audit_log_target (target, id),
  KEY audit_log_action (action, created_at)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;
