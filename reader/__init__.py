"""Glossline: an e-reader that writes plain meanings above hard words."""
