# The review of an LGD model with six pools, on defaults that are simulated with two planted faults
# (examples/simulate_defaults.py).
report:
  title: Retail LGD model, annual review (simulated)
  as_of: 2026-12-31
  terms: {cases: loans}
  model_id: LGD-RET-01
  purpose: Loss given default of retail loans, for capital and provisions.
  commentary:
    data: The book is **simulated**, with two faults planted.
  currency: EUR

# An open workout has no final loss, so it is left out of the tests and shown apart.
target: {amount: lgd, kind: lgd, open: {workout: open}}

datasets:
  development:
    path: ../examples/data/defaults.parquet
    where: {default_month: {to: 2021-12}}
    role: train
  review:
    path: ../examples/data/defaults.parquet
    where: {default_month: {from: 2022-01}}

columns:
  date: {column: default_month, by: year}
  exposure: ead
  labels:
    default_month: Month of default
    channel: Channel
    pool: Pool
    lgd: Realised LGD
    lgd_estimate: Estimated LGD
    lgd_two_pools: Benchmark LGD

models:
  pools: {type: estimate, label: LGD pools, column: lgd_estimate, pool: pool}
  benchmark: {type: estimate, label: Two-pool benchmark, column: lgd_two_pools}

strata: channel

checks:
  - {metric: bias, by: pool, amber: 0.08, red: 0.1}
  - {metric: gauc, amber: 0.6, red: 0.55}
