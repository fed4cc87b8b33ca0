"""Word lists, in and out."""
