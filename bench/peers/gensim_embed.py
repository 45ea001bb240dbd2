"""Runs gensim's skip-gram with reqsift's settings: TOKENS VECTORS SETTINGS."""

import json
import sys

from gensim.models import Word2Vec

settings = json.loads(sys.argv[3])
model = Word2Vec(
    corpus_file=sys.argv[1],  # the way in that does not hold Python's lock
    sg=1,
    workers=2,
    vector_size=settings["Dimensions"],
    window=settings["Window"],
    negative=settings["Negatives"],
    sample=settings["Subsample"],
    min_count=settings["MinCount"],
    max_final_vocab=settings["MaxWords"],
    epochs=settings["Epochs"],
    alpha=settings["LearningRate"],
)
model.wv.save_word2vec_format(sys.argv[2])
