-- The lexicon, compiled when the wheel is built. PRAGMA user_version is a checksum of its content.

CREATE TABLE synset (
    id         INTEGER PRIMARY KEY,  -- 10^8 x (1 noun, 2 verb, 3 adj, 4 adv) + WordNet's offset; from 5 x 10^8, our own
    definition TEXT NOT NULL,
    examples   TEXT NOT NULL         -- one a line
);

-- The columns are described in sense.py.
CREATE TABLE sense (
    id      INTEGER PRIMARY KEY,
    key     TEXT NOT NULL,
    lemma   TEXT NOT NULL,
    pos     TEXT NOT NULL,
    synset  INTEGER NOT NULL,
    rank    INTEGER NOT NULL,
    count   INTEGER NOT NULL,
    share   INTEGER,
    level   REAL,
    proper  INTEGER NOT NULL,
    hint    TEXT NOT NULL,
    written INTEGER NOT NULL
);
CREATE INDEX sense_by_lemma ON sense (lemma);
CREATE INDEX sense_by_synset ON sense (synset);

CREATE TABLE relation (
    source INTEGER NOT NULL,
    kind   TEXT NOT NULL,  -- hypernym, hyponym, antonym, derived, similar, part, whole or topic
    target INTEGER NOT NULL,
    PRIMARY KEY (source, kind, target)
) WITHOUT ROWID;

CREATE TABLE inflection (
    form  TEXT NOT NULL,
    lemma TEXT NOT NULL,
    pos   TEXT NOT NULL,
    tag   TEXT NOT NULL,    -- Penn Treebank, or '' when unknown
    rank  INTEGER NOT NULL, -- 0 for the usual form with this tag
    PRIMARY KEY (form, lemma, pos, tag)
) WITHOUT ROWID;
CREATE INDEX inflection_by_lemma ON inflection (lemma);

-- Old spellings and elisions.
CREATE TABLE spelling (old TEXT PRIMARY KEY, modern TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE word (
    text          TEXT PRIMARY KEY,
    zipf          REAL NOT NULL,  -- log10 of uses in a thousand million words
    cefr          REAL,           -- 1 (A1) to 6 (C2)
    pronunciation TEXT            -- ARPAbet
) WITHOUT ROWID;

CREATE TABLE expression (
    head    TEXT NOT NULL,  -- its first word
    lemma   TEXT NOT NULL,
    literal INTEGER,        -- model-estimated percent of uses that are only its separate words
    PRIMARY KEY (head, lemma)
) WITHOUT ROWID;

-- Everyday words of other languages that are rare in English.
CREATE TABLE foreign_word (text TEXT PRIMARY KEY) WITHOUT ROWID;
