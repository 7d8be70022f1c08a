# An example course. The questions are model-written, and every data set is simulated.
id: statlearn
course: Statistical Learning
language: en
paper: a4

macros:
  E: \mathbb{E}
  Var: \operatorname{Var}
  Cov: \operatorname{Cov}
  RSS: \mathrm{RSS}
  norm: '\lVert #1\rVert'

concepts:
  - additive-models
  - backpropagation
  - bagging
  - bayes-classifier
  - bias-variance
  - boosting
  - bootstrap
  - classifier-metrics
  - cross-validation
  - decision-trees
  - diagnostics
  - dimensionality
  - discriminant-analysis
  - hierarchical-clustering
  - inference
  - interactions
  - k-means
  - kernels
  - lasso
  - learning-tasks
  - least-squares
  - local-regression
  - logistic-regression
  - margins
  - model-selection
  - naive-bayes
  - nearest-neighbours
  - network-architecture
  - network-training
  - principal-components
  - random-forests
  - ridge
  - splines
