# The back-test of a lifetime PD, on instalment loans that are simulated with three planted faults
# (examples/simulate_loan_lives.py).
report:
  title: Lifetime PD of instalment loans (simulated)
  as_of: 2026-12-31
  terms: {cases: loans, positives: defaults, negatives: non-defaults, rate: default rate}
  model_id: PD-LIFE-01
  owner: Retail Credit Modelling
  validator: Model Risk
  purpose: Cumulative probability of default of instalment loans, for provisions.
  commentary:
    data: The book is **simulated**, with three faults planted.

target: {column: status, positive: default, time: months, open: open, repaid: repaid}

datasets:
  book: {path: ../examples/data/loan_lives.parquet, label: Instalment book}

columns:
  date: {column: opened, by: year}
  labels: {opened: Month opened, channel: Channel, months: Months on book, status: Status}

strata: channel

models:
  lifetime:
    type: term_structure
    label: Lifetime PD
    columns: {12: pd_12, 24: pd_24, 36: pd_36}
    allows_for_repayment: yes
    grade: grade
  previous:
    type: term_structure
    label: Previous model
    columns: {12: old_pd_12, 24: old_pd_24, 36: old_pd_36}
    allows_for_repayment: yes

checks:
  - {metric: auc, amber: 0.65, red: 0.6}
  - {metric: observed_over_expected, label: all, amber: [0.8, 1.25], red: [0.67, 1.5]}
  - {metric: jeffreys_p, by: grade, label: 36, amber: 0.002, red: 0.0002}
