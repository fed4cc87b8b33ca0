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
    PRIMARY KEY (lemma, sense)
) WITHOUT ROWID;

CREATE TABLE position (
    book   TEXT PRIMARY KEY,  -- the book's fingerprint
    anchor TEXT NOT NULL
) WITHOUT ROWID;
