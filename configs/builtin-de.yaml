# Rebuilds checkpoints/de.safetensors. checkpoints/README.md says where the
# public corpus comes from.
data: [../../shared/corpus/de/train, ../../shared/corpus/en/train]
extra: [../training/de, ../training/en]
unlabelled: [../../shared/corpus/de/unlabelled]
output: ../checkpoints/de.safetensors
start: none
language: de
validation:
  split: source
cnn:
  epochs: 3
  patience: 0
hybrid:
  epochs: 4
  batch: 512
