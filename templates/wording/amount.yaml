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
