-- What cut a match short: "host" or "time", as JSON.
ALTER TABLE matches ADD COLUMN ending TEXT;

-- The seats that the host took away, alone or with their match, so that their players can be told.
-- A deleted match also has a row for the host, which keeps its number from being used again.
CREATE TABLE departures (
    match_id INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    seat INTEGER,
    title TEXT NOT NULL,
    with_match INTEGER NOT NULL,
    at INTEGER NOT NULL
) STRICT;
CREATE INDEX departures_by_player ON departures (player, match_id);

-- A challenge is a match whose deals and results travel in links. A friend's result is a seat with no player.
CREATE TABLE challenges (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    -- The same in every link to it.
    mark TEXT NOT NULL UNIQUE,
    -- Whether it was set here.
    is_own INTEGER NOT NULL
) STRICT;

-- Set in a challenge. The deals of any other match have no numbers.
ALTER TABLE match_deals ADD COLUMN number TEXT;
