BEGIN IMMEDIATE;

-- 0 for a message, such as a tournament's news, that a change of ratings leaves as it was posted.
ALTER TABLE result_cards ADD COLUMN shows_ratings INTEGER NOT NULL DEFAULT 1;

-- Commands that waited for an answer are in an older form.
DELETE FROM drafts WHERE kind = 'command';

PRAGMA user_version = 17;
COMMIT;
