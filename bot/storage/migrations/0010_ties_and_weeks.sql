BEGIN IMMEDIATE;

-- An event keeps the tie-breaks and byes that it was drawn under, or its record would stop fitting.
ALTER TABLE tournaments ADD COLUMN old_order INTEGER NOT NULL DEFAULT 0;
UPDATE tournaments SET old_order = 1 WHERE drawn_at IS NOT NULL;
-- JSON: the seeds of each tie that is to be played off.
ALTER TABLE tournaments ADD COLUMN deciders TEXT NOT NULL DEFAULT '[]';
-- JSON: the day on which each of a league's weeks begins, once any has been moved.
ALTER TABLE tournaments ADD COLUMN week_days TEXT NOT NULL DEFAULT '[]';

PRAGMA user_version = 10;
COMMIT;
