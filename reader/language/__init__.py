"""Sentences, words, lemmas and the encoder: all that is particular to English."""
