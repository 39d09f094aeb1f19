BEGIN IMMEDIATE;

-- A sink's and a plink's points were rules of their own. They become part of each play's edit,
-- where points that the edit already gives come later in the text, and so still win.

-- Where each scope looked for a rule, nearest first. A scope with its own book looked no further.
CREATE TEMP TABLE lookups AS
WITH RECURSIVE chain (guild_id, scope_id, source, distance) AS (
    SELECT DISTINCT guild_id, scope_id, scope_id, 0 FROM house_rules
    UNION ALL
    SELECT guild_id, scope_id,
        coalesce((SELECT max(parent_id) FROM games WHERE channel_id = source), 0), distance + 1
    FROM chain
    WHERE source != 0 AND NOT EXISTS (
        SELECT 1 FROM house_rules r
        WHERE r.guild_id = chain.guild_id AND r.scope_id = source AND rule = 'rulebook'
    )
)
SELECT chain.guild_id, chain.scope_id, rule, value, min(distance)
FROM chain JOIN house_rules r ON r.guild_id = chain.guild_id AND r.scope_id = source
GROUP BY chain.guild_id, chain.scope_id, rule;

INSERT OR REPLACE INTO house_rules
SELECT own.guild_id, own.scope_id, 'play:' || play,
    trim('points=' || points.value || ' ' || coalesce(edit.value, '')), own.under
FROM (SELECT 'sink' AS play UNION ALL SELECT 'plink')
JOIN house_rules own ON own.rule IN (play || '-points', 'play:' || play)
JOIN lookups points ON (points.guild_id, points.scope_id, points.rule)
    = (own.guild_id, own.scope_id, play || '-points')
LEFT JOIN lookups edit ON (edit.guild_id, edit.scope_id, edit.rule)
    = (own.guild_id, own.scope_id, 'play:' || play);

DELETE FROM house_rules WHERE rule IN ('sink-points', 'plink-points');
DROP TABLE lookups;

UPDATE games SET rules = json_set(
    json_remove(rules, '$."sink-points"', '$."plink-points"'),
    '$."play:sink"', 'points=' || json_extract(rules, '$."sink-points"') || ' '
        || coalesce(json_extract(rules, '$."play:sink"'), ''),
    '$."play:plink"', 'points=' || json_extract(rules, '$."plink-points"') || ' '
        || coalesce(json_extract(rules, '$."play:plink"'), '')
) WHERE json_extract(rules, '$."sink-points"') IS NOT NULL;

UPDATE tournaments SET rules = json_set(
    json_remove(rules, '$."sink-points"', '$."plink-points"'),
    '$."play:sink"', 'points=' || json_extract(rules, '$."sink-points"') || ' '
        || coalesce(json_extract(rules, '$."play:sink"'), ''),
    '$."play:plink"', 'points=' || json_extract(rules, '$."plink-points"') || ' '
        || coalesce(json_extract(rules, '$."play:plink"'), '')
) WHERE json_extract(rules, '$."sink-points"') IS NOT NULL;

-- The Undo of a change of rules, which lasts a day, holds settings in the old form.
DELETE FROM drafts WHERE kind = 'rules';

PRAGMA user_version = 9;
COMMIT;
