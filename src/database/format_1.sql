CREATE TABLE run (
    world TEXT NOT NULL,
    title TEXT NOT NULL,
    seed TEXT NOT NULL,          -- text, since it can be past SQLite's largest integer
    scene TEXT NOT NULL,         -- RON, with the parameters that recording began with
    params TEXT NOT NULL,        -- JSON: each parameter's RON text at last_tick
    last_tick INTEGER NOT NULL   -- every table is complete up to here
);
CREATE TABLE species (
    id INTEGER PRIMARY KEY,
    parent INTEGER,              -- NULL for a founder or an arrival
    name TEXT NOT NULL,
    colour TEXT NOT NULL,        -- #rrggbb
    born INTEGER NOT NULL,
    ended INTEGER,               -- NULL while it lives
    peak INTEGER NOT NULL,
    genome TEXT NOT NULL         -- its founder's
);
CREATE TABLE census (            -- each species that has at least 1% of the living
    tick INTEGER NOT NULL,
    species INTEGER NOT NULL,
    members INTEGER NOT NULL,
    PRIMARY KEY (tick, species)
) WITHOUT ROWID;
CREATE TABLE journal (
    tick INTEGER NOT NULL,
    topic TEXT NOT NULL,
    subject TEXT NOT NULL,
    text TEXT NOT NULL,
    species INTEGER,
    UNIQUE (tick, topic, subject)
);
