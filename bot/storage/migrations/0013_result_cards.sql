BEGIN IMMEDIATE;

-- The messages that show a game's result. version_id is the one that a message announced, if any.
CREATE TABLE result_cards (
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    version_id INTEGER,
    UNIQUE (message_id, game_id)
);
CREATE INDEX result_cards_by_game ON result_cards (game_id);

PRAGMA user_version = 13;
COMMIT;
