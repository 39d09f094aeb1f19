BEGIN IMMEDIATE;

-- channel_id is never a thread: a channel's tables share one queue.
CREATE TABLE queue (
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    p1 INTEGER NOT NULL,
    p2 INTEGER,
    added_by INTEGER NOT NULL,
    called_for INTEGER,
    touched REAL NOT NULL,
    PRIMARY KEY (channel_id, position)
) WITHOUT ROWID;

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    team_size INTEGER NOT NULL,
    rules TEXT NOT NULL,
    tracking TEXT NOT NULL,
    organizer INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('sign-up', 'started', 'cancelled')),
    channel_id INTEGER NOT NULL,
    message_id INTEGER
);

-- In sign-up order until the start, and by seed from then on.
CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    position INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    p1 INTEGER NOT NULL,
    p2 INTEGER,
    PRIMARY KEY (tournament_id, position)
) WITHOUT ROWID;

-- A match's outcome is its game's result, so a correction reaches the bracket by itself.
CREATE TABLE matches (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seed_a INTEGER NOT NULL,
    seed_b INTEGER NOT NULL
);
CREATE INDEX matches_by_tournament ON matches (tournament_id);

PRAGMA user_version = 3;
COMMIT;
