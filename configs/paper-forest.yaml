# The method of Abualhaija et al. (2019): a random forest on their 20 features,
# with cost-sensitive learning. docs/papers.md says where it differs.
data: [../examples/corpus]
start: none
model: forest
miss_cost: 2
augment: false
reweigh: false
validation:
  split: random
  folds: 10
features:
  groups: [token, syntactic, semantic, frequency]
forest:
  trees: 100
search:
  - {key: forest.min_leaf, from: 1, to: 100, log: true}
  - {key: forest.max_depth, values: [0, 6, 10, 16]}
  - {key: forest.features, from: 2, to: 10}
