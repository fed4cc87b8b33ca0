"""The reader's database and the analysis cache."""
