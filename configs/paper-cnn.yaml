# The method of Winkler and Vogelsang (2016): the plain network, with their data
# preparation. docs/papers.md says where it differs.
data: [../examples/corpus]
start: none
model: cnn
miss_cost: 1
augment: false
reweigh: false
validation: # a random split into 90% and 10%
  split: random
  folds: 10
  refit: false
prepare:
  drop_duplicates: true
  template: "" # name your document template here
  sentences_only: true
  lower_case: true
  stop_words: true
  balance: true
embedding:
  dimensions: 128
cnn:
  widths: [1, 2, 3]
  filters: 64
  word_dropout: 0
  optimizer: sgd
  learning_rate: 0.1
  epochs: 10
  patience: 0
search:
  - {key: cnn.filters, values: [16, 32, 64, 128]}
  - {key: cnn.widths, values: [[1, 2], [1, 2, 3], [2, 3, 4]]}
  - {key: cnn.learning_rate, from: 0.01, to: 0.5, log: true}
