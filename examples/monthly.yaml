# One config for every month: reportgen run examples/monthly.yaml --set report.as_of=2025-06-30
# examples/replay_a_year.py writes its simulated data, and runs it for twelve months.
report:
  title: 'Retail PD model, {as_of:%Y-%m} (simulated)'
  terms: {cases: loans, positives: defaults, negatives: performing loans, rate: default rate}

target: {column: status, positive: default}

datasets:
  development: {path: ../out/monthly/data/development.parquet, role: train}
  latest: {path: '../out/monthly/data/{as_of:%Y-%m}.parquet'}

models:
  production: {type: probability, column: pd, label: Retail PD}

thresholds: [0.1]
checks:
  - {metric: gini, amber: 0.5, red: 0.45}
  - {metric: psi, amber: 0.1, red: 0.25}

output: ../out/monthly/report
history: ../out/monthly/history
