-- What each subject is, so that nothing has to go by a range of codes.

-- +goose NO TRANSACTION
-- +goose Up

-- +goose StatementBegin
SET @alter = IF(EXISTS(SELECT 1 FROM information_schema.columns
  WHERE table_schema = DATABASE() AND table_name = 'subject' AND column_name = 'category'), 'DO 0', "
  ALTER TABLE subject
    ADD COLUMN category VARCHAR(16) NOT NULL DEFAULT '' COMMENT 'transfer, play, prize or adjustment; a statement refuses any other',
    ALGORITHM = INSTANT");
PREPARE alter_table FROM @alter;
EXECUTE alter_table;
-- +goose StatementEnd

UPDATE subject SET category = 'transfer'   WHERE code IN (101, -101);
UPDATE subject SET category = 'play'       WHERE code IN (-201, 201, 202);
UPDATE subject SET category = 'adjustment' WHERE code IN (301, 302, 303, -303);
UPDATE subject SET category = 'prize'      WHERE code IN (401, 402, 403);
