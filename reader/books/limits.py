"""The sizes past which a book is refused or divided. docs/books.md states them."""

MEGABYTE = 1 << 20

ENTRIES = 50_000
UNPACKED_BYTES = 2048 * MEGABYTE
FILE_BYTES = 256 * MEGABYTE
TEXT_FILE_BYTES = 48 * MEGABYTE
TEXT_BYTES = 128 * MEGABYTE
NESTING = 200

# In characters, markup included. A longer chapter is divided into parts of half as much or less.
CHAPTER_LENGTH = 250_000
PARAGRAPH_LENGTH = 20_000
