# Rebuilds checkpoints/de.safetensors. checkpoints/README.md says where the
# public corpus comes from.
data: [../../shared/corpus/de/train, ../../shared/corpus/en/train]
extra: [../training/de, ../training/en]
unlabelled: [../../shared/corpus/de/unlabelled, ../../shared/corpus/en/unlabelled]
label_by_capitals: true
output: ../checkpoints/de.safetensors
start: none
language: de
validation:
  split: source
embedding:
  window: 2
  min_count: 5
cnn:
  dropout: 0.2
  learning_rate: 0.0015
  epochs: 3
  patience: 0
hybrid:
  weight_decay: 0.3
  epochs: 4
  batch: 512
