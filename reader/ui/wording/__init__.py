"""The reader's language, dictionaries and own hints, in the settings and on the word card."""
