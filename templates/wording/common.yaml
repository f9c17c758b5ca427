# Phrases that many sentences share.
the_model: model “{model}”
the_model_under_validation: the model under validation
the_sample: the {name} sample
the_name: the {name}  # for a sample whose name ends in "sample"
sample_by_name: sample {name}  # in a note of metrics.csv
sample.train: training
sample.out_of_fold: out-of-fold
on_sample: on {sample}
on_training_sample: on {sample} (training figures)
marked_as_training: "{name} (training)"
borrowers: borrowers
observations: observations  # what the cases are called where borrowers have several rows
others: "{count} others"
elsewhere: "{Sample}: {finding}"  # a finding on another test sample than the main one
remedy: {one: "Proposed remedy: {remedy}", other: "Proposed remedies: {remedy}"}
commentary: Commentary

# Whose figures a table or chart shows.
subject: "{The_model} {on_sample}."
subject_on: "{The_model} {places}."  # each place is one of the `on_` entries
all_samples: "{The_model}."
first_samples: "{The_model}, on the first {most} samples."
all_models: All models {where}.
first_models: The first {most} models {where}.
groups_joined: A group of fewer than {min_group} {borrowers} is merged with another, so that no individual outcome can be worked out.

status.red: red
status.amber: amber
status.green: green
status.not_assessed: not assessed
status.caution: caution
status.concern: concern
status.note: note
status.inconclusive: inconclusive
status.no_finding: no finding

head.model: Model
head.sample: Sample
head.result: Result

# What a row of a table of tests found.
result.not_tested: not tested
result.no_finding: no finding
result.rose: has risen
result.worse: worse

# Each of these is also a format for a number, as in {total:rows}.
counted.counts: {one: 1 count, other: "{count} counts"}
counted.parameters: {one: 1 parameter, other: "{count} parameters"}
counted.figures: {one: 1 figure, other: "{count} figures"}
counted.rows: {one: 1 row, other: "{count} rows"}
counted.columns: {one: 1 column, other: "{count} columns"}
counted.bands: {one: 1 band, other: "{count} bands"}

label.n: "{Cases}"
label.borrowers: "{Borrowers}"
label.weighted_n: Weighted {cases}
label.immature: Immature
definition.immature: "{Cases} whose outcome window has not yet ended. They are used for stability only."
label.paired_n: "{Cases} in common"
label.difference: "{compared} difference"
definition.difference: One model’s {compared} minus another’s, on the {cases} that both score.
label.difference_p: p-value of difference
label.r2_difference: R² difference
label.r2_difference_p: p-value of R² difference
label.gap: "{compared} gap"
label.gap_p: "{compared} gap p"
