"""The read-only dictionary: senses, hints and frequencies."""
