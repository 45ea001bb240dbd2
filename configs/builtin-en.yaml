# Rebuilds checkpoints/en.safetensors. checkpoints/README.md says where the
# public corpus comes from.
data: [../../shared/corpus/en/train]
extra: [../training/en]
unlabelled: [../../shared/corpus/en/unlabelled]
output: ../checkpoints/en.safetensors
start: none
language: en
validation:
  split: source
cnn:
  epochs: 3
  patience: 0
hybrid:
  epochs: 4
  batch: 512
