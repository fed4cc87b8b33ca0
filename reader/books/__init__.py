"""One interface over every book format."""
