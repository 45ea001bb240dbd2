# Rebuilds checkpoints/en.safetensors. checkpoints/README.md says where the
# public corpus comes from.
data: [../../shared/corpus/en/train]
extra: [../training/en]
unlabelled: [../../shared/corpus/en/unlabelled]
label_by_capitals: true
output: ../checkpoints/en.safetensors
start: none
language: en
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
