"""What a stretch of text is about. These modules import NLTK, which takes a second."""
