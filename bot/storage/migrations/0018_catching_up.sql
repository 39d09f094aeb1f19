BEGIN IMMEDIATE;

-- The channel that is still owed the news of a season's start, with the last one's wrap-up.
ALTER TABLE seasons ADD COLUMN owed_to INTEGER;

-- A digest of a game's ratings and story line, and whether its messages still show older ones.
CREATE TABLE shown_figures (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    digest INTEGER NOT NULL,
    outdated INTEGER NOT NULL
);
CREATE INDEX outdated_figures ON shown_figures (guild_id, game_id) WHERE outdated;

-- Up to this game, a seat that was given as the merged name was stored as the player who had it.
ALTER TABLE merges ADD COLUMN last_blurred_game INTEGER NOT NULL DEFAULT 0;
UPDATE merges SET last_blurred_game = (SELECT coalesce(max(id), 0) FROM games);

PRAGMA user_version = 18;
COMMIT;
