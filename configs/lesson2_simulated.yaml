# One logistic regression at three cutoffs, as in "Evaluating Classification Models". The rows are
# simulated from that lecture's formula; they are not its file, so the figures differ from its own.
report:
  title: A logistic regression at three cutoffs, simulated data

target: {column: y, positive: 1}

datasets:
  train: {path: ../examples/data/two_predictors.csv, where: {split: train}, role: train}
  test: {path: ../examples/data/two_predictors.csv, where: {split: test}}

models:
  logistic: {type: logistic, features: [x1, x2]}

thresholds: [0.5, 0.35, 0.2]
