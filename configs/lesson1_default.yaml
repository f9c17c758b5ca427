# LDA and logistic regression, whole and by student status, judged on the rows that they were
# fitted to. Reproduces the tables of the lecture "Classifier Evaluation".
report:
  title: Classifiers of card default, simulated data
  terms: {cases: customers, positives: defaulters, negatives: non-defaulters, rate: default rate}

target: {column: default, positive: Yes}

datasets:
  cards: {path: ../examples/data/default.csv}

models:
  lda: {type: lda, features: [balance, income], label: LDA}
  logistic: {type: logistic, features: [balance, income], label: Logistic}
  lda_by_student: {type: lda, features: [balance, income], fit_by: student, label: LDA by student}
  interacted:
    type: logistic
    features: [balance, income, student]
    interactions: [[balance, student], [income, student]]
    label: Interacted logistic
  lda_balance: {type: lda, features: [balance], label: LDA on balance}
  lda_income: {type: lda, features: [income], label: LDA on income}

thresholds: [0.5, 0.2, min_error]
flag_when: ">"
strata: [student]
