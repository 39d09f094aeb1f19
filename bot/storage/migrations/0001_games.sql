-- Times are Unix seconds. People are always player ids, so erasing one row erases the person.
BEGIN IMMEDIATE;

CREATE TABLE guilds (
    guild_id INTEGER PRIMARY KEY,
    commissioner_role INTEGER,
    removed_at REAL
);

-- Interactions already handled, so that a second delivery changes nothing.
CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    at REAL NOT NULL
);

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    user_id INTEGER,
    name TEXT NOT NULL,
    dry INTEGER NOT NULL DEFAULT 0,
    merged_into INTEGER,
    erased INTEGER NOT NULL DEFAULT 0,
    seated_at REAL,
    UNIQUE (guild_id, user_id)
);

-- scope_id is a channel or thread, or 0 for the whole server.
CREATE TABLE house_rules (
    guild_id INTEGER NOT NULL,
    scope_id INTEGER NOT NULL,
    rule TEXT NOT NULL,
    value TEXT NOT NULL,
    under TEXT NOT NULL,
    PRIMARY KEY (guild_id, scope_id, rule)
) WITHOUT ROWID;

-- A game played without the bot has no rules and no tracking.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER,
    parent_id INTEGER,
    status TEXT NOT NULL CHECK (status IN ('live', 'finished', 'abandoned', 'void')),
    started REAL NOT NULL,
    starter INTEGER,
    rules TEXT,
    tracking TEXT,
    a1 INTEGER NOT NULL, a2 INTEGER, b1 INTEGER NOT NULL, b2 INTEGER,
    odds REAL,
    board_id INTEGER
);
CREATE INDEX games_by_guild ON games (guild_id);
CREATE INDEX games_by_channel ON games (channel_id) WHERE tracking IS NOT NULL;
CREATE UNIQUE INDEX one_live_game ON games (channel_id) WHERE status = 'live';

-- Each game's log. `standing` only mirrors what folding the log gives, for counting.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    game_id INTEGER REFERENCES games ON DELETE CASCADE,
    action TEXT NOT NULL,
    what TEXT,
    player INTEGER,
    defender INTEGER,
    score_a INTEGER,
    score_b INTEGER,
    message_id INTEGER,
    target INTEGER,
    actor INTEGER,
    at REAL NOT NULL,
    standing INTEGER NOT NULL
);
CREATE INDEX entries_by_game ON entries (game_id);
CREATE UNIQUE INDEX one_callout ON entries (message_id) WHERE message_id > 0;
CREATE INDEX fives_said ON entries (guild_id, player, at, what, standing)
    WHERE what = 'said-it' AND standing = 1;

-- Every version of a game's result. A fix or a void adds one, and the newest is current.
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    a1 INTEGER NOT NULL, a2 INTEGER, b1 INTEGER NOT NULL, b2 INTEGER,
    winner INTEGER NOT NULL CHECK (winner IN (0, 1)),
    score_a INTEGER,
    score_b INTEGER,
    ended REAL NOT NULL,
    source TEXT NOT NULL,
    self_sink INTEGER NOT NULL,
    dated INTEGER NOT NULL,
    change TEXT NOT NULL,
    void INTEGER NOT NULL,
    actor INTEGER,
    at REAL NOT NULL,
    current INTEGER NOT NULL DEFAULT 1
);
CREATE INDEX results_by_game ON results (game_id);
CREATE INDEX results_in_order ON results (guild_id, ended, game_id) WHERE current = 1;

-- Lobbies, and commands that wait for an answer. Kept for a day.
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    user_id INTEGER,
    payload TEXT NOT NULL,
    at REAL NOT NULL
);

CREATE TABLE house_rulings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    question TEXT NOT NULL,
    answer TEXT NOT NULL
);

CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

PRAGMA application_id = 1111771461;
PRAGMA user_version = 1;
COMMIT;
