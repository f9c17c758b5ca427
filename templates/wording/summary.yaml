# Page one. The analyses add their own sentences to it.
fact.model: Model
fact.purpose: Purpose
fact.tier: Tier
fact.next_review: Next review
fact.owner: Owner
fact.validator: Validator
fact.as_of: As of
model: "{model} ({type})"
model_with_id: "{model} ({type}), {id}"
day: "{day}"

own.gravest: These are the gravest {shown} of {all} findings. All are given in full with the other findings.
own.shortened: Long entries are shortened here, and given in full with the other findings.

results: Results of the tests
not_tested: "This was not tested: {reason}."
no_checks: No limits were set.
alarms:
  one: The tests raise a concern or caution in 1 area.
  other: The tests raise a concern or caution in {count} areas.
more_alarms:
  one: The tests raise a concern or caution in 1 further area.
  other: The tests raise a concern or caution in {count} further areas.
no_opinion: No validator’s opinion is recorded, so this report does not approve the model.

# The table with a line for each area.
head.area: Section
head.status: Status
head.result: Result
performance: Performance
figure: "{Metric:metric} is {figure:interval}."
same_fault: This is the same fault as under “{section}”.
more_findings:
  one: The section has 1 more finding.
  other: The section has {count} more findings.
more_checks:
  one: One more check is not green.
  other: "{count} more checks are not green."

# The note under that table.
key.intervals: Ranges in brackets are 95% confidence intervals.
key.limits: >-
  Red, amber and green come from the limits set for this validation. A concern is a material and statistically
  significant deviation, with or without a limit. “No finding” means that no limit was set and the tests found nothing.
key.no_limits: >-
  A concern is a material and statistically significant deviation. “No finding” means that the tests found nothing,
  not that a figure is good enough for the model’s use.

# The workbook adds this table.
headline.title: Headline figures
headline.figure: Figure
headline.value: Value
