"""The lexicon and the tokenizer, for the steps that read text."""

from reader.language.lemmas import Lemmatizer
from reader.language.tokens import Tokenizer
from reader.lexicon.lexicon import Lexicon

lexicon = Lexicon()
lemmatizer = Lemmatizer(lexicon)
tokenize = Tokenizer(lemmatizer)
