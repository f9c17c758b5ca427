# Limits that are customary for retail credit models. They are habits, not rules: reportgen sets
# none of its own. Uncomment those that your policy adopts, and set their values from it.
target: {column: default, positive: Yes}
datasets:
  cards: {path: ../examples/data/default.csv}
split: {test: 0.3}
models:
  logit: {type: logistic, features: [balance, income]}
strata: [student]

checks:
  - {metric: gini, amber: 0.5, red: 0.4}
  # - {metric: ks, amber: 0.3, red: 0.2}
  # - {metric: gini, by: student, red: 0.3}
  # - {metric: gini_drop, amber: 0.05, red: 0.1}
  # - {metric: observed_over_expected, amber: [0.8, 1.2], red: [0.67, 1.5]}
  # - {metric: jeffreys_p, amber: 0.05, red: 0.01}     # with grades, add `by: grade`
  # - {metric: psi, amber: 0.1, red: 0.25}
  # - {metric: csi, amber: 0.1, red: 0.25}
