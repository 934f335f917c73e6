-- The deal's par as JSON, once someone has asked. Plays of one deal under one rulebook share it.
ALTER TABLE plays ADD COLUMN par TEXT;
CREATE INDEX plays_with_par ON plays (rulebook, deal) WHERE par IS NOT NULL;

-- Positions in which a player lost a game and could have known better, as its review found.
CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    play INTEGER NOT NULL REFERENCES plays ON DELETE CASCADE,
    -- From the play's start to the position, as JSON. They stay though the game may be undone past them.
    moves TEXT NOT NULL,
    played TEXT NOT NULL,
    better TEXT NOT NULL,
    solved INTEGER NOT NULL DEFAULT 0,
    UNIQUE (play, moves)
) STRICT;
