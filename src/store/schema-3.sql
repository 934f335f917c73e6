-- A game that leaves its table is now set aside, unless its log says that the player left it for a new deal.

-- It began from someone else's moves, from a past win or in mid-game, so it is in no statistic.
ALTER TABLE plays ADD COLUMN practice INTEGER NOT NULL DEFAULT 0;
-- When its outcome last changed. Streaks go by this order.
ALTER TABLE plays ADD COLUMN outcome_at INTEGER NOT NULL DEFAULT 0;
-- Derived from the events, like the outcome.
ALTER TABLE plays ADD COLUMN undealt INTEGER NOT NULL DEFAULT 0;
-- The player's own, while the table holds a game that came with others.
ALTER TABLE tables ADD COLUMN house_rules TEXT;

-- Plays whose derived columns must be worked out again, which takes the rules. Opening the database empties it.
CREATE TABLE recounts (play INTEGER PRIMARY KEY REFERENCES plays ON DELETE CASCADE) STRICT;

UPDATE plays SET outcome_at = started_at;

CREATE TEMP TABLE brought AS
SELECT id, event ->> '$.brought.undos' > 0 AS is_copy FROM plays JOIN events ON play = id AND number = 1
WHERE player IS NOT NULL AND previous IS NOT NULL AND event -> '$.brought' IS NOT NULL;

-- Moves from a link or a file, or from a match.
UPDATE plays SET practice = 1 WHERE id IN (SELECT id FROM brought WHERE NOT is_copy)
    OR (id IN (SELECT id FROM brought) AND setup IN (SELECT setup FROM plays WHERE seat IS NOT NULL));

-- A copy of a daily belongs to its day.
UPDATE plays SET daily = (
    SELECT max(original.daily) FROM plays original
    WHERE original.player = plays.player AND original.daily IS NOT NULL AND original.id < plays.id
    AND original.deal = plays.deal AND original.rulebook = plays.rulebook
) WHERE id IN (SELECT id FROM brought WHERE is_copy);

-- Of the games that are off their tables, these were not pushed off by a visit, nor by an undo past their start.
CREATE TEMP TABLE left_behind AS
SELECT plays.id, last.number, plays.clock_ms FROM plays
JOIN events last ON last.play = plays.id AND last.number = (SELECT max(number) FROM events WHERE play = plays.id)
LEFT JOIN plays successor ON successor.id = last.event ->> '$.replaced'
WHERE plays.player IS NOT NULL AND plays.outcome IN ('open', 'lost') AND plays.id NOT IN (SELECT play FROM tables)
AND CASE
    WHEN successor.id IS NULL THEN plays.previous IS NULL OR plays.moves > 0
    ELSE successor.daily IS NULL AND successor.deal IS NOT NULL AND successor.deal IS NOT plays.deal
        AND successor.id NOT IN (SELECT id FROM brought)
END;
INSERT INTO events SELECT id, number + 1, clock_ms, '"left"' FROM left_behind;
UPDATE plays SET outcome = 'lost' WHERE id IN (SELECT id FROM left_behind);

UPDATE tables SET house_rules = (
    SELECT rulebooks.house_rules FROM plays JOIN rulebooks ON rulebooks.id = rulebook
    WHERE plays.player = tables.player AND game = tables.name AND daily IS NULL AND plays.id < tables.play
    ORDER BY plays.id DESC LIMIT 1
) WHERE play IN (SELECT id FROM plays WHERE daily IS NOT NULL);

-- Hints that were repeated, starts that may be in mid-game, and rows of piles that were dealt out.
INSERT INTO recounts SELECT id FROM plays WHERE player IS NOT NULL AND (
    hints > 1 OR setup IS NOT NULL
    OR rulebook IN (SELECT id FROM rulebooks WHERE definition ->> '$.family' = 'folding')
);

DROP TABLE brought;
DROP TABLE left_behind;

CREATE INDEX plays_unfinished ON plays (player) WHERE outcome = 'open';
CREATE INDEX plays_won ON plays (player, deal) WHERE outcome = 'won';
