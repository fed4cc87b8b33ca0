"""What a stretch of text is about. These modules import NLTK, which is slow to load."""
