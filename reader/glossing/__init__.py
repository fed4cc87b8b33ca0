"""Which words, which sense, which hint; keywords."""
