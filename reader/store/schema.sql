-- One reader's database. PRAGMA user_version holds the schema's version.

CREATE TABLE setting (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL  -- JSON
) WITHOUT ROWID;

CREATE TABLE glossary (
    lemma  TEXT NOT NULL,
    sense  TEXT NOT NULL,  -- a sense key, or '' for the whole word
    status TEXT NOT NULL CHECK (status IN ('known', 'learning')),
    marked REAL NOT NULL,  -- seconds since 1970
    began  REAL,           -- when the reader began learning it; NULL if they knew it already
    PRIMARY KEY (lemma, sense)
) WITHOUT ROWID;

-- The sentences in which words being learned were met.
CREATE TABLE encounter (
    id       INTEGER PRIMARY KEY,
    lemma    TEXT NOT NULL,
    sense    TEXT NOT NULL,  -- its sense in this sentence, or '' when that is not known
    sentence TEXT NOT NULL,
    start    INTEGER NOT NULL,
    end      INTEGER NOT NULL,
    book     TEXT NOT NULL,  -- its title
    UNIQUE (lemma, sentence)
);

-- When each entry of the glossary is next reviewed.
CREATE TABLE review_card (
    lemma TEXT NOT NULL,
    sense TEXT NOT NULL,
    card  TEXT NOT NULL,  -- the fsrs library's JSON
    due   REAL NOT NULL,  -- seconds since 1970
    PRIMARY KEY (lemma, sense)
) WITHOUT ROWID;

CREATE TABLE review (
    id       INTEGER PRIMARY KEY,
    lemma    TEXT NOT NULL,
    sense    TEXT NOT NULL,
    rating   INTEGER NOT NULL,  -- from 1 (again) to 4 (easy)
    reviewed REAL NOT NULL      -- seconds since 1970
);

CREATE INDEX review_by_word ON review (lemma);

-- The latest sign, for each sense, of whether the reader knows it. The level is estimated from these.
CREATE TABLE evidence (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    subject TEXT NOT NULL UNIQUE,  -- a sense key, or the name of a quiz's group of words
    knows   INTEGER NOT NULL,
    weight  REAL NOT NULL,
    band    REAL NOT NULL,  -- its difficulty, from 1 (A1) to 6 (C2) and beyond
    related TEXT NOT NULL   -- the keys of the senses that follow it, with spaces between
);

-- The word list that serves as the level, when one does.
CREATE TABLE level_word (lemma TEXT PRIMARY KEY) WITHOUT ROWID;

-- Every book that has been opened, and where it was left.
CREATE TABLE book (
    fingerprint TEXT PRIMARY KEY,
    path        BLOB NOT NULL,  -- where it was last seen, as bytes: a file name need not be Unicode
    title       TEXT NOT NULL,
    author      TEXT NOT NULL,
    anchor      TEXT NOT NULL,
    progress    REAL NOT NULL,  -- from 0 to 1
    last_read   REAL NOT NULL   -- seconds since 1970
) WITHOUT ROWID;

-- Senses that the reader put right. The columns are described in corrections.py.
CREATE TABLE correction (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    sentence   TEXT NOT NULL,
    start      INTEGER NOT NULL,
    "end"      INTEGER NOT NULL,
    lemma      TEXT NOT NULL,
    sense      TEXT NOT NULL,
    hint       TEXT NOT NULL,
    definition TEXT NOT NULL,
    rejected   TEXT NOT NULL,
    source     TEXT NOT NULL,
    made       REAL NOT NULL  -- seconds since 1970
);

-- Bookmarks and highlights.
CREATE TABLE note (
    id           INTEGER PRIMARY KEY,
    book         TEXT NOT NULL,  -- its fingerprint
    start_anchor TEXT NOT NULL,
    end_anchor   TEXT,           -- NULL for a bookmark
    quote        TEXT NOT NULL,
    comment      TEXT NOT NULL
);

CREATE INDEX note_by_book ON note (book);

-- Hints that the reader wrote.
CREATE TABLE own_hint (sense TEXT PRIMARY KEY, hint TEXT NOT NULL) WITHOUT ROWID;
