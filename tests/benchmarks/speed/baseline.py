"""Prints BERT-base's words a second, a sentence a pass, on the JSON list of sentences on standard input.

It imports nothing of the project, so that any Python with torch and transformers can run it.
"""

import json
import sys
import time

import torch
from transformers import AutoModel, AutoTokenizer

MODEL = "google-bert/bert-base-multilingual-cased"

sentences = json.load(sys.stdin)
tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL).eval()
with torch.inference_mode():
    model(**tokenizer(sentences[0], return_tensors="pt"))
    start = time.monotonic()
    for sentence in sentences:
        model(**tokenizer(sentence, return_tensors="pt", truncation=True))
print(sum(len(sentence.split()) for sentence in sentences) / (time.monotonic() - start))
