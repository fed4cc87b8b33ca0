"""What the training steps share: their folder, the lexicon and the tokenizer."""

import os
from pathlib import Path

from reader.folders import RESOURCES
from reader.language.lemmas import Lemmatizer
from reader.language.tokens import Tokenizer
from reader.lexicon.lexicon import Lexicon

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
RECIPE = Path(__file__).parent
MODELS = RESOURCES / "models"
WORK = RESOURCES.parent / "build" / "training"
WORK.mkdir(parents=True, exist_ok=True)
THREADS = int(os.environ.get("OMP_NUM_THREADS", os.cpu_count() or 1))

lexicon = Lexicon()
lemmatizer = Lemmatizer(lexicon)
tokenize = Tokenizer(lemmatizer)
