-- Times of day are milliseconds since 1970.

-- One row. Cookies are shared by all ports of a host, so this copy's cookie needs a name of its own.
CREATE TABLE installation (name TEXT NOT NULL) STRICT;
INSERT INTO installation VALUES (lower(hex(randomblob(6))));

-- Player 1 is the host. The others are guests' browsers.
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}'
) STRICT;
INSERT INTO players (id) VALUES (1);

CREATE TABLE tokens (
    hash BLOB PRIMARY KEY,
    purpose TEXT NOT NULL,
    -- A session's player, or an invitation's match.
    subject INTEGER NOT NULL,
    issued_at INTEGER NOT NULL
) STRICT;
CREATE INDEX tokens_by_purpose ON tokens (purpose, subject);

-- A game's rules in full, so that editing a rule file never changes a past game.
CREATE TABLE rulebooks (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    definition TEXT NOT NULL,
    house_rules TEXT NOT NULL,
    UNIQUE (definition, house_rules)
) STRICT;

CREATE TABLE plays (
    -- Never used again, so that a removed play cannot be taken for a new one.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- A play is a player's own or a seat's in a match, so no query for a player's games can reach a match.
    player INTEGER REFERENCES players,
    seat INTEGER REFERENCES seats ON DELETE CASCADE,
    -- Stays the same through export and import.
    mark TEXT NOT NULL,
    rulebook INTEGER NOT NULL REFERENCES rulebooks,
    deal TEXT,
    setup TEXT,
    started_at INTEGER NOT NULL,
    -- The play that this one replaced on its table.
    previous INTEGER,
    -- The date whose daily deal this is.
    daily TEXT,
    clock_ms INTEGER NOT NULL DEFAULT 0,
    -- The rest is derived from the events, and kept here so that statistics need not replay them.
    outcome TEXT NOT NULL DEFAULT 'untouched',
    score INTEGER NOT NULL DEFAULT 0,
    moves INTEGER NOT NULL DEFAULT 0,
    elapsed_ms INTEGER NOT NULL DEFAULT 0,
    undos INTEGER NOT NULL DEFAULT 0,
    hints INTEGER NOT NULL DEFAULT 0,
    CHECK ((player IS NULL) != (seat IS NULL)),
    CHECK ((deal IS NULL) != (setup IS NULL)),
    UNIQUE (player, mark)
) STRICT;
CREATE INDEX plays_by_time ON plays (player, started_at);
CREATE INDEX plays_by_seat ON plays (seat) WHERE seat IS NOT NULL;
CREATE INDEX plays_by_date ON plays (player, daily) WHERE daily IS NOT NULL;

CREATE TABLE events (
    play INTEGER NOT NULL REFERENCES plays ON DELETE CASCADE,
    number INTEGER NOT NULL,
    clock_ms INTEGER NOT NULL,
    event TEXT NOT NULL,
    PRIMARY KEY (play, number)
) STRICT, WITHOUT ROWID;

-- Which play lies on each of a player's tables, and the last request that changed it.
CREATE TABLE tables (
    player INTEGER NOT NULL REFERENCES players,
    name TEXT NOT NULL,
    play INTEGER NOT NULL REFERENCES plays ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    request TEXT NOT NULL,
    PRIMARY KEY (player, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE groups (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL
) STRICT;

CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    group_id INTEGER NOT NULL REFERENCES groups,
    rulebook INTEGER NOT NULL REFERENCES rulebooks,
    terms TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    starts_at INTEGER,
    ends_at INTEGER,
    over INTEGER NOT NULL DEFAULT 0,
    -- Why the match was called off, if it was.
    trouble TEXT,
    rematch INTEGER REFERENCES matches
) STRICT;
CREATE INDEX matches_by_group ON matches (group_id);

CREATE TABLE match_deals (
    match_id INTEGER NOT NULL REFERENCES matches,
    round INTEGER NOT NULL,
    setup TEXT NOT NULL,
    -- The best that the solver found, once someone has asked.
    par TEXT,
    PRIMARY KEY (match_id, round)
) STRICT;

-- A removed seat's number is never used again, since a page may still be showing it.
CREATE TABLE seats (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL REFERENCES matches,
    -- Null for the adviser.
    player INTEGER REFERENCES players,
    name TEXT NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX seats_by_match ON seats (match_id);
CREATE INDEX seats_by_player ON seats (player);
