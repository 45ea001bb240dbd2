# The Dronology benchmark, and a start for any task with a few hundred labels
# that the built-in model knows nothing of. Name a fold's training file as FILE.
start: none
augment: false
embedding:
  window: 2
  min_count: 1
cnn:
  batch: 8
hybrid:
  weight_decay: 10
