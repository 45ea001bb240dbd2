# The PURE benchmark. Its documents overlap the built-in model's training data,
# so this learns from PURE's own training file and unlabelled text alone.
data: [../../shared/corpus/published/pure/train.csv]
unlabelled: [../../shared/corpus/en/unlabelled]
start: none
embedding:
  window: 2
  min_count: 5
cnn:
  epochs: 3
  patience: 0
hybrid:
  passes: 1
  dropout: 0.3
  epochs: 4
