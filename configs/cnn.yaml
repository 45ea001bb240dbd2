# The default recipe of `reqsift train`. Every other recipe lists only the keys
# that it changes. Paths are relative to the recipe. A variable such as
# REQSIFT_CNN_EPOCHS outranks a key, and a flag outranks both.

# Labelled files, folders or patterns. FILE arguments replace them.
data: [../examples/corpus]
# Labelled text that is learned from but never scored or calibrated on, such as
# text that a model wrote or text in another language.
extra: []
# Text without labels, for the word vectors alone.
unlabelled: []
# Also learn from the unlabelled text that writes MUST or SHALL in capitals,
# taking the paragraphs that do for requirements.
label_by_capitals: false
# Your own label values, beyond the usual spellings.
labels:
  requirement: []
  information: []
# Where the model goes. Empty means model.safetensors in the current folder.
output: ""

# What training begins from: builtin (the built-in model for the language of the
# data), none, or the path of a model. A start brings its own network sizes,
# features and tags, and a few hundred labels are enough to tune it. The fewer the
# labels, and the fewer errors they cure, the closer the model stays to its start.
start: builtin
# hybrid: the CNN and the features, merged by the hybrid layer.
# cnn: the CNN alone. features: the hybrid layer alone. forest: a random forest.
model: hybrid
# en, de, or auto for the language of most of the data.
language: auto
# The same data, seed and machine give the same model.
seed: 1
# How many false alarms one missed requirement is worth.
miss_cost: 2
# Also learn from each document in lower case, shuffled, cut into sentences and
# as lone elements, so that the model holds up on documents like those.
augment: true
# Let each file, and each document in it, count by the root of its size, so that
# one large author does not drown the others. false counts every element alike.
reweigh: true

validation:
  # What stays together on one side of a split: document, source (a file) or
  # random (nothing). Too few documents are cut into blocks of rows.
  split: document
  # Each fold is held out in turn, to stop the CNN early, to train the hybrid
  # layer on logits of unseen text, to calibrate and to score.
  folds: 4
  # false holds out the first fold only, and keeps the model trained without it.
  # It needs model: cnn.
  refit: true

# The data preparation of Winkler and Vogelsang.
prepare:
  drop_duplicates: false # keep one element of each text
  template: ""           # drop the elements that this file has too
  sentences_only: false  # drop elements that are no natural-language sentence
  lower_case: false      # hide letter case from the CNN
  stop_words: false      # hide function words from it, but no modal or negation
  balance: false         # even the classes, by thinning large clusters

embedding:
  vectors: ""        # begin from a wego, word2vec or fastText text file; needs start: none
  method: skip-gram  # or cbow
  dimensions: 128
  window: 5          # words on each side
  negatives: 5
  subsample: 0.001   # words more frequent than this are thinned; 0 keeps all
  min_count: 3       # rarer words are unknown
  max_words: 30000
  epochs: 0          # 0 is 5 for a large corpus, and up to 200 for a small one
  learning_rate: 0.025

cnn:
  widths: [1, 2, 3]      # of the filters, in words
  filters: 64            # for each width
  dropout: 0.5           # of the pooled values
  word_dropout: 0.15     # words shown as unknown
  tune_embeddings: false
  optimizer: adam        # or sgd
  learning_rate: 0.002   # falls to 0 over the epochs
  batch: 32
  epochs: 12             # at most
  patience: 3            # stop after this many epochs without a better validation loss; 0 never stops

features:
  # The first four groups are the 20 features of Abualhaija et al.
  groups: [token, syntactic, semantic, frequency, wording, style, neighbours]
  # words tags each distinct word once; context tags every element, more slowly.
  tags: words

hybrid:
  hidden: 16         # ReLU units beside the linear path; 0 is a linear model
  members: 3         # layers trained from different seeds and averaged
  passes: 2          # with 2, context is read from the scores of a first layer; with 1, from the CNN's
  loss: log          # or hinge
  dropout: 0.05      # of the features
  learning_rate: 0.003
  weight_decay: 1
  batch: 128
  epochs: 10

forest:
  trees: 100
  max_depth: 0       # 0 is no limit
  min_leaf: 5        # elements
  features: 0        # tried at each split; 0 is the root of their number
  bootstrap: true    # false, with trees: 1 and all features, is a single tree

# What `reqsift train --search N` draws from. Each entry names a key and gives
# its values, or a range of numbers:
#   - {key: hybrid.epochs, values: [5, 10, 20]}
#   - {key: cnn.learning_rate, from: 0.0005, to: 0.01, log: true}
search: []
