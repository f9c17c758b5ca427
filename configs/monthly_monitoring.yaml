# Monthly monitoring straight from raw month-end snapshots, which are simulated with three planted
# faults (examples/simulate_snapshots.py). Only the date changes from month to month:
#   reportgen run configs/monthly_monitoring.yaml --set report.as_of=2026-11-30
report:
  title: 'Loan PD monitoring, {as_of:%B %Y} (simulated)'
  as_of: 2026-12-31
  terms: {cases: snapshots, borrowers: loans, positives: defaults, negatives: non-defaults, rate: default rate}
  model_id: PD-RETAIL-02
  owner: Retail Credit Modelling
  validator: Model Risk
  purpose: Twelve-month probability of default of personal loans on the book, for provisioning.
  opinion: |
    **Example opinion, for December 2026: on watch.** The mature cohorts bear the model out, but the
    young ones give warning. The scores have improved while arrears have worsened, so provisions
    should not be released on the strength of the lower PDs.
  commentary:
    data: The portfolio is **simulated**, with three faults planted. The opinion is an example.
  sign_off: [Validator, Model owner]
  currency: EUR
  # A shorter report for the month. The findings of the other sections still reach page one.
  sections: [data, models, discrimination, lift, calibration, strata, stability, periods, roll_rates,
             vintages, features, checks, changes, findings, sign_off, appendix]

# A loan defaults when it is 90 days past due at any of the next twelve month ends.
target: {event: {dpd: {from: 90}}, window: 12m}

datasets:
  baseline:
    path: &book ../examples/data/snapshots.parquet
    where: {month: {from: 2024-01, to: 2024-06}}
    role: train
    label: Baseline
  mature:
    path: *book
    where: {month: {from: 2024-07, to: '{as_of-12m:%Y-%m}'}}
    label: Back-test
  young:
    path: *book
    where: {month: {from: '{as_of-11m:%Y-%m}', to: '{as_of:%Y-%m}'}}
    role: monitor
    label: Recent

columns:
  id: loan_id
  date: {column: month, by: month}
  opened: opened
  exposure: balance
  labels:
    loan_id: Loan number
    month: Month
    opened: Month opened
    dpd: Days past due
    balance: Balance
    pd: PD
    bureau_score: Bureau score
    channel: Channel

models:
  production: {type: probability, column: pd, label: Behavioural PD, features: [bureau_score]}

roll_rates: {column: dpd, edges: [1, 30, 60, 90]}
strata: [channel]

checks:
  - {metric: gini, amber: 0.5, red: 0.4}
  - {metric: observed_over_expected, amber: [0.75, 1.25], red: [0.67, 1.5]}
  - {metric: psi, amber: 0.1, red: 0.25}
