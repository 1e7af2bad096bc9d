-- +goose NO TRANSACTION
-- +goose Up

-- Unfinished transfers that wait for their merchant's wallet to take calls again. The wallet's lock guards a row.
CREATE TABLE IF NOT EXISTS parked_transfer (
  transfer_id CHAR(36) NOT NULL PRIMARY KEY,
  merchant_id BIGINT NOT NULL,
  parked_at   DATETIME(6) NOT NULL,
  KEY parked_transfer_line (merchant_id, parked_at)
) CHARSET utf8mb4 COLLATE utf8mb4_0900_bin;
