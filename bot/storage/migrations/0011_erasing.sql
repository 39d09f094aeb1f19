BEGIN IMMEDIATE;

-- Restoring a backup frees ids to be used again, so an id alone can't say which row was erased.
ALTER TABLE players ADD COLUMN token INTEGER NOT NULL DEFAULT 0;
CREATE TRIGGER give_token AFTER INSERT ON players BEGIN
    UPDATE players SET token = random() WHERE id = new.id;
END;

-- The player who gained the games began playing dry only because of this merge.
ALTER TABLE merges ADD COLUMN made_dry INTEGER NOT NULL DEFAULT 0;

-- A guest who was erased on someone else's word. Until then, a commissioner can bring them back.
CREATE TABLE held_names (
    player INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    dry INTEGER NOT NULL,
    until REAL NOT NULL
);

PRAGMA user_version = 11;
COMMIT;
