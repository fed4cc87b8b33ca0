"""Applies a reader's corrections: to their own places, and to uses that are like them."""
