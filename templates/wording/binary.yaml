label.positives: '{Positives}'
label.positive_rate: '{Rate}'
definition.positive_rate: "{Positives} as a share of all {cases}. It is also the error rate if nothing is flagged."
predictions: PDs
paired_test: The test is DeLong’s paired test.

# The two classes, in legends and confusion matrices.
class.positives: "{Positives}"
class.negatives: "{Negatives}"
