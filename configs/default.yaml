# Two models of credit card default, fitted on 70% of the customers and judged on the rest.
report:
  title: Credit card default model, simulated data
  as_of: 2026-12-31
  terms: {cases: customers, positives: defaulters, negatives: non-defaulters, rate: default rate}

target: {column: default, positive: Yes}

datasets:
  cards: {path: ../examples/data/default.csv}
split: {test: 0.3, seed: 1}

models:
  logistic: {type: logistic, features: [balance, income, student]}
  lda: {type: lda, features: [balance, income]}

thresholds: [0.2, 0.5]
strata: [student]
