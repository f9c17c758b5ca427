quantity: amount
predictions: estimated amounts
type_of_model: supplied estimate
paired_test: The test is paired, and its standard error is found by the delta method.

# The sentence that defines the outcome, for an LGD, a CCF and an EAD too.
outcome.read: The outcome is the realised {quantity}, in column {column:quoted column}.
outcome.bounded: The outcome is the realised CCF, in column {column:quoted column}, {rule}.
outcome.computed: >-
  The outcome is the realised CCF, ({ead:column} − {drawn:column}) / ({limit:column} − {drawn:column}), {rule}.
rule.none: with no floor or cap
rule.floor: floored at {floor:.0%}
rule.cap: capped at {cap:.0%}
rule.floor_and_cap: held between {floor:.0%} and {cap:.0%}

# Shared sentences, in the versions for an LGD, a CCF, an EAD or any other amount.
instead.data.lead: "{Sample} has {size}. The mean realised {quantity} of those tested is {mean}."
instead.data.left_out.unscored: "{size:cases} with no estimate"
instead.data.finding.unscored: >-
  {The_model} gives no estimate for {size:cases} in {sample}, because of missing values in {columns:3 quoted column}.
  Its figures rest on the other {scored}.
instead.data.unscored.title: "{Cases} without an estimate"
instead.findings.supplied_scores: >-
  The estimates were supplied, so the report cannot confirm that {sample} was kept out of the model’s development.
instead.periods.volume.note: The number of {cases} tested.
instead.stability.key: The PSI and CSI measure the shift in the estimates and in a feature; 0.1 is a moderate shift and 0.25 a large one.

groups_joined: >-
  A group is merged with another if it has fewer than {min_group} {borrowers}, or so few whose realised {quantity} is
  not zero, or not a total loss, so that no individual value can be worked out.
