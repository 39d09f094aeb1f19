BEGIN IMMEDIATE;

-- A fingerprint was a hash of a row's names, against which a guess at an erased one could be checked.
UPDATE games SET fingerprint = NULL WHERE fingerprint IS NOT NULL;
ALTER TABLE games DROP COLUMN fingerprint;
-- An imported game's date as its sheet gave it, which a change of time zone leaves alone.
ALTER TABLE games ADD COLUMN written TEXT;
-- The import that brought this version, from a row that was edited since an earlier one.
ALTER TABLE results ADD COLUMN corrected_in INTEGER;

-- Tells a sheet that has a player's old name from one in which the name was corrected.
ALTER TABLE players ADD COLUMN renamed INTEGER NOT NULL DEFAULT 0;
UPDATE players SET renamed = 1;
CREATE TRIGGER note_renaming AFTER UPDATE OF name ON players WHEN old.name != new.name
BEGIN
    UPDATE players SET renamed = 1 WHERE id = new.id;
END;

PRAGMA user_version = 14;
COMMIT;
