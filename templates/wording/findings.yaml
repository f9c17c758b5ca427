title: Findings and limitations
raised: The statistical tests raise {counts}.
count.concern: {one: 1 concern, other: "{count} concerns"}
count.caution: {one: 1 caution about the figures, other: "{count} cautions about the figures"}
no_concern: The statistical tests raise no concern.
effect: "The same fault shows elsewhere: {finding}"
no_approval: The tests do not themselves approve or reject a model.
see_checks: Some checks against limits are not green, whether or not they have a finding above.
meaning: >-
  The tables mark a result that is significant at the {level:.0%} level. Where chance could explain a deviation,
  a concern needs more: a material size, and significance at the {concern:.0%} level, adjusted for the number of
  grades, segments, periods or features tested. Each further segmentation or test sample adds to the overall
  risk of a false alarm.

# The table of the findings that the config gives under `report.findings`.
own.title: The validator’s findings and actions
own.number: No.
own.text: Finding
own.severity: Severity
own.action: Action
own.owner: Owner
own.due: Due

limitations: Limitations
estimates: The figures are estimates from {sample}, and apply only to similar {cases}.
training_warning: >-
  These are training figures. The model is tested on the data that it was built from, so it will tend to do
  worse on new {cases}.
supplied_scores: The scores were supplied, so the report cannot confirm that {sample} was kept out of the model’s development.
intervals: >-
  The intervals reflect sampling error only, and assume that {units} are independent. They do not allow for
  refitting the model, or for a shock that affects all {units} at once.
omitted_sections: "The config leaves out these sections: {titles:20}."

not_tested: Not tested
analysis_not_tested: "{title}: {reason}."
no_holdout: "Performance on unseen data: no sample was held out."
no_outcomes: "Predictive performance: {sample} has no outcomes to test the model against."
