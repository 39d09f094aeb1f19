BEGIN IMMEDIATE;

-- The one private thread that a link reaches, if it was asked for there.
ALTER TABLE links ADD COLUMN private_thread INTEGER;

-- What Discord has said of the threads that have had a table. A link leaves out any that isn't here.
CREATE TABLE threads (
    thread_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    room_id INTEGER NOT NULL,
    public INTEGER NOT NULL
);

-- The messages that show a link, so that they can be taken down when it is replaced.
CREATE TABLE link_cards (
    message_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    secret TEXT NOT NULL
);

PRAGMA user_version = 15;
COMMIT;
