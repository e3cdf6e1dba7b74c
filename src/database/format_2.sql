ALTER TABLE run ADD COLUMN version TEXT;  -- of the Biotope that last recorded
ALTER TABLE run ADD COLUMN rules TEXT;    -- the fingerprint of the world's rules
CREATE TABLE states (            -- at each end of a recording, at checkpoints, and now and then between
    tick INTEGER PRIMARY KEY,
    hash TEXT NOT NULL
);
CREATE TABLE events (            -- those that the scene sets, which have happened up to last_tick
    tick INTEGER NOT NULL,
    event TEXT NOT NULL          -- RON
);
UPDATE species SET genome = genome ->> '$' WHERE genome LIKE '"%"' AND json_valid(genome);
