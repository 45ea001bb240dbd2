"""Tags and parses each line of a file with spaCy's small English model."""

import sys
from pathlib import Path

import spacy
from timing import report

nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer", "attribute_ruler"])
lines = Path(sys.argv[1]).read_text(encoding="utf-8").split("\n")[:-1]
nlp("The first call is slower.")
report(lambda: list(nlp.pipe(lines, batch_size=64)))  # larger batches are slower
