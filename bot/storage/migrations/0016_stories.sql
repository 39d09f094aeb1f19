BEGIN IMMEDIATE;

ALTER TABLE guilds ADD COLUMN morning_recaps INTEGER NOT NULL DEFAULT 1;

-- The games that a recap has told of: one that someone asked for, or the morning's own.
CREATE TABLE recapped (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    by_morning INTEGER NOT NULL
);

-- Worked out from a game's plays when first needed, and again after any change to its result.
CREATE TABLE box_scores (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    figures TEXT NOT NULL
);
CREATE TRIGGER box_score_outdated AFTER INSERT ON results BEGIN
    DELETE FROM box_scores WHERE game_id = new.game_id;
END;

PRAGMA user_version = 16;
COMMIT;
