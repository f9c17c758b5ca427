# A cutoff's threshold, in charts, tables and sentences.
threshold.exact: "{threshold:limit}"
threshold.rounded: "{threshold:score}"
threshold.grade: grade {grade}
threshold.just_over: just over {score:score}
threshold.just_under: just under {score:score}

# The same, with the rule that chose it.
rule.min_error: "{threshold} (lowest error rate)"
rule.max_ks: "{threshold} (maximum KS)"
rule.max_f1: "{threshold} (highest F1)"
rule.min_cost: "{threshold} (lowest cost)"
rule.flag_rate: "{threshold} (flag rate up to {aim:share})"
rule.sensitivity: "{threshold} (sensitivity at least {aim:share})"
rule.cost_ratio: "{threshold} (break-even)"
rule.even_odds: "{threshold} (even odds)"

# Legends and axes that several charts share.
cutoff: Cutoff {threshold}
model: Model
random: Random ranking
depth: Share of {cases}, riskiest first
roc.x: False positive rate (1 − specificity)
roc.y: Sensitivity

# What a model's score is called on an axis.
score.estimate: "{Predictions}"
score.probability: predicted probability
score.grade_pd: PD of the grade
score.grade: grade, counted from the safest
score.points.riskier: score (higher is riskier)
score.points.safer: score (higher is safer)
score.riskier: "{column:column} (higher is riskier)"
score.safer: "{column:column} (higher is safer)"

# Confusion matrices.
matrix.observed: Observed
matrix.predicted: Predicted
matrix.note: Percentages are shares of the row. {subject}
matrix.weighted_note: Counts are weighted, and percentages are shares of the row. {subject}
