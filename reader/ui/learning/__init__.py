"""The window’s side of learning: level, quiz, glossary, review, readers and backups."""
