BEGIN IMMEDIATE;

-- The name of season 0, if it isn't Preseason.
ALTER TABLE guilds ADD COLUMN first_season TEXT;

-- A title is recorded for each state that a closed season's results have been in, so that undoing
-- a correction brings the earlier title back. `aliases` holds the merges in force at the time.
ALTER TABLE crowns RENAME TO old_crowns;
CREATE TABLE crowns (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    players TEXT NOT NULL,
    results_digest TEXT NOT NULL,
    aliases TEXT NOT NULL,
    UNIQUE (guild_id, season, results_digest)
);
WITH RECURSIVE
    closings AS (
        SELECT guild_id, started,
            row_number() OVER (PARTITION BY guild_id ORDER BY id) - 1 AS season
        FROM seasons
    ),
    in_force AS (
        SELECT guild_id, season, player, merged_into FROM closings JOIN merges USING (guild_id)
        WHERE at <= started AND (undone_at IS NULL OR undone_at > started)
    ),
    chains AS (
        SELECT * FROM in_force
        UNION
        SELECT guild_id, season, c.player, f.merged_into
        FROM chains c JOIN in_force f USING (guild_id, season) WHERE f.player = c.merged_into
    )
INSERT INTO crowns (guild_id, season, players, results_digest, aliases)
SELECT guild_id, season, players, results_digest, (
    SELECT json_group_array(json_array(player, merged_into)) FROM chains c
    WHERE (c.guild_id, c.season) = (o.guild_id, o.season)
    AND (c.season, merged_into) NOT IN (SELECT season, player FROM in_force)
) FROM old_crowns o;
DROP TABLE old_crowns;

-- The /leaderboard messages that follow every result. Season -1 is the current one, -2 all-time.
CREATE TABLE kept_leaderboards (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL UNIQUE,
    ranking TEXT NOT NULL,
    season INTEGER NOT NULL
);

-- Running totals of `fives_in_seasons`, so that the fives board costs the same at any age.
CREATE TABLE fives_totals (
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    player INTEGER NOT NULL,
    said INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, player)
) WITHOUT ROWID;

CREATE VIEW fives_in_seasons AS
SELECT id, guild_id, player,
    (SELECT count(*) FROM seasons s WHERE s.guild_id = e.guild_id AND started <= at) AS season
FROM entries e WHERE what = 'said-it' AND standing = 1 AND player IS NOT NULL;

INSERT INTO fives_totals
SELECT guild_id, season, player, count(*) FROM fives_in_seasons GROUP BY 1, 2, 3;

CREATE TRIGGER five_added AFTER INSERT ON entries WHEN new.what = 'said-it' BEGIN
    INSERT INTO fives_totals SELECT guild_id, season, player, 1 FROM fives_in_seasons
    WHERE id = new.id ON CONFLICT (guild_id, season, player) DO UPDATE SET said = said + 1;
END;
CREATE TRIGGER five_changing BEFORE UPDATE ON entries WHEN old.what = 'said-it' BEGIN
    UPDATE fives_totals SET said = said - 1 WHERE (guild_id, season, player)
    = (SELECT guild_id, season, player FROM fives_in_seasons WHERE id = old.id);
END;
CREATE TRIGGER five_changed AFTER UPDATE ON entries WHEN new.what = 'said-it' BEGIN
    INSERT INTO fives_totals SELECT guild_id, season, player, 1 FROM fives_in_seasons
    WHERE id = new.id ON CONFLICT (guild_id, season, player) DO UPDATE SET said = said + 1;
END;
CREATE TRIGGER five_removed BEFORE DELETE ON entries WHEN old.what = 'said-it' BEGIN
    UPDATE fives_totals SET said = said - 1 WHERE (guild_id, season, player)
    = (SELECT guild_id, season, player FROM fives_in_seasons WHERE id = old.id);
END;

PRAGMA user_version = 12;
COMMIT;
