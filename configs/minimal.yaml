target: {column: default, positive: Yes}
datasets:
  cards: {path: ../examples/data/default.csv}
models:
  logit: {type: logistic, features: [balance, income]}
