BEGIN IMMEDIATE;

CREATE TABLE tallies (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    points INTEGER NOT NULL,
    sinks INTEGER NOT NULL,
    catches INTEGER NOT NULL,
    tosses INTEGER NOT NULL,
    scoring_tosses INTEGER NOT NULL,
    tracked_games INTEGER NOT NULL,
    PRIMARY KEY (game_id, player)
) WITHOUT ROWID;

CREATE TABLE seasons (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    started REAL NOT NULL
);

CREATE TABLE merges (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    player INTEGER NOT NULL,
    merged_into INTEGER NOT NULL,
    actor INTEGER NOT NULL,
    at REAL NOT NULL,
    undone_by INTEGER,
    undone_at REAL
);

-- An import's games are written in batches, and exist for users only while it is published.
CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('staged', 'published', 'undone')),
    games INTEGER NOT NULL,
    actor INTEGER,
    at REAL NOT NULL,
    undone_by INTEGER
);
ALTER TABLE players ADD COLUMN import_id INTEGER;
ALTER TABLE games ADD COLUMN import_id INTEGER;
ALTER TABLE games ADD COLUMN fingerprint BLOB;
CREATE INDEX games_by_import ON games (import_id) WHERE import_id IS NOT NULL;

CREATE VIEW visible_games AS
SELECT * FROM games
WHERE import_id IS NULL OR import_id IN (SELECT id FROM imports WHERE state = 'published');

PRAGMA user_version = 2;
COMMIT;
