-- A bot is named in these tables by its label, "name@version".

CREATE TABLE IF NOT EXISTS settings (
    game TEXT NOT NULL,
    rules BLOB NOT NULL,
    key BLOB NOT NULL,
    seeded INTEGER NOT NULL,
    move_time REAL NOT NULL,
    memory INTEGER NOT NULL,
    games INTEGER NOT NULL,
    trusts INTEGER NOT NULL,
    dealing TEXT,  -- duplicate or independent, if that was chosen
    partner TEXT NOT NULL,
    game_time REAL NOT NULL,
    start_time REAL NOT NULL
);

CREATE TABLE IF NOT EXISTS bots (
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    digest TEXT NOT NULL,  -- of its snapshot, which is the folder bots/<digest>
    source TEXT NOT NULL,  -- bundled, path, archive, url or upload
    origin TEXT NOT NULL,  -- the path, URL or entrant that its name belongs to
    nearby TEXT NOT NULL,  -- that path from the ladder's folder, for when the two move together
    trusted INTEGER NOT NULL,
    saved TEXT NOT NULL,  -- when, in UTC
    status TEXT NOT NULL,  -- unentered, active, replaced or retired
    entrant TEXT,  -- who uploaded it
    parameters TEXT NOT NULL,  -- what --set gave it, as words of the shell
    PRIMARY KEY (name, version)
);

CREATE TABLE IF NOT EXISTS pairings (
    id INTEGER PRIMARY KEY,
    kind INTEGER NOT NULL,  -- a facedown.v1.Kind
    bots TEXT NOT NULL,  -- sorted, with spaces between
    plays INTEGER NOT NULL DEFAULT 0,  -- single games begun, so that none repeats another's cards
    series TEXT NOT NULL DEFAULT '',  -- tells apart comparisons in which the same bots meet
    UNIQUE (kind, bots, series)
);

-- The tally of deals that came out alike, whatever their scores.
CREATE TABLE IF NOT EXISTS results (
    id INTEGER PRIMARY KEY,
    pairing INTEGER NOT NULL REFERENCES pairings,
    result TEXT NOT NULL,  -- a ratings.DealResult as JSON, with every score 0
    independent INTEGER NOT NULL,
    has_forfeit INTEGER NOT NULL,
    deals INTEGER NOT NULL,
    UNIQUE (pairing, result, independent)
);

CREATE TABLE IF NOT EXISTS score_sums (
    pairing INTEGER PRIMARY KEY REFERENCES pairings,
    sums TEXT NOT NULL  -- a ratings.ScoreSums as JSON
);

-- Narrow, and apart from the records, so that a search of every deal is quick.
CREATE TABLE IF NOT EXISTS deals (
    id INTEGER PRIMARY KEY,
    pairing INTEGER NOT NULL REFERENCES pairings,
    number INTEGER NOT NULL,
    result INTEGER NOT NULL REFERENCES results,
    scores TEXT NOT NULL,  -- as JSON, by game and then by the pairing's bots
    UNIQUE (pairing, number)
);

CREATE TABLE IF NOT EXISTS records (
    deal INTEGER PRIMARY KEY REFERENCES deals,
    games BLOB NOT NULL  -- a facedown.v1.DealRecords, compressed with zlib
);

-- The other tallies of ladder games, each a sum by bot. See tally.py for the topics.
CREATE TABLE IF NOT EXISTS tallies (
    bot TEXT NOT NULL,
    topic TEXT NOT NULL,
    name TEXT NOT NULL,
    amount INTEGER NOT NULL,
    chances INTEGER NOT NULL,
    PRIMARY KEY (topic, bot, name)
) WITHOUT ROWID;

-- A bot's forfeits in ladder games, by their cause.
CREATE TABLE IF NOT EXISTS causes (
    bot TEXT NOT NULL,
    fault TEXT NOT NULL,
    cause TEXT NOT NULL,  -- see causes.py. Empty for all those past the limit
    times INTEGER NOT NULL,
    message TEXT NOT NULL,  -- of the first
    PRIMARY KEY (bot, fault, cause)
);

-- What `facedown tune` has tried.
CREATE TABLE IF NOT EXISTS generations (
    search TEXT NOT NULL,  -- the bot, its rivals, the method and the values that may be tried
    number INTEGER NOT NULL,
    trials TEXT NOT NULL,  -- as JSON
    PRIMARY KEY (search, number)
);

-- Who may upload to `facedown serve`.
CREATE TABLE IF NOT EXISTS entrants (
    name TEXT PRIMARY KEY,
    token_hash BLOB UNIQUE,  -- null once revoked
    organises INTEGER NOT NULL
);

-- A browser that is signed in. It ends with the token that began it.
CREATE TABLE IF NOT EXISTS sessions (
    id INTEGER PRIMARY KEY,
    cookie_hash BLOB NOT NULL UNIQUE,
    token_hash BLOB NOT NULL
);

-- What entrants have sent. An upload is stored before it is acknowledged, and checked afterwards.
CREATE TABLE IF NOT EXISTS uploads (
    id INTEGER PRIMARY KEY,
    entrant TEXT NOT NULL REFERENCES entrants,
    file TEXT NOT NULL,
    name TEXT NOT NULL,  -- that the entrant chose for the bot, or empty
    arrived TEXT NOT NULL,  -- when, in UTC
    bot TEXT,  -- what it was entered as, if it passed
    account TEXT,  -- what its entrant was told of the check, as JSON. Null until that has ended
    content BLOB  -- null once it has, unless it was the referee that failed
);

-- The entrants whose bot the organiser removed, and who may not upload another.
CREATE TABLE IF NOT EXISTS removals (
    entrant TEXT PRIMARY KEY REFERENCES entrants,
    bot TEXT NOT NULL
);

-- Where the site was last served, for the links that `invite` prints. It has one row or none.
CREATE TABLE IF NOT EXISTS site (
    url TEXT NOT NULL
);

-- When uploads close. It has one row or none.
CREATE TABLE IF NOT EXISTS deadline (
    closes TEXT NOT NULL
);
