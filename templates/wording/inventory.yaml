# The inventory of models. It is made from many runs, so no config can reword it.
word.title: Model inventory
word.models: Models
word.model: Model
word.tier: Tier
word.status: Status
word.before: Status before
word.performance: Performance
word.level: Observed / predicted
word.stability: PSI
word.actions: Open findings
word.next_review: Next review
word.tests: Concern
word.severity: Severity
word.text: Finding
word.action: Action
word.owner: Owner
word.due: Due
word.overdue: overdue
word.no_due_date: no clear date
dated: As of {day}

status.red: red
status.amber: amber
status.green: green
status.not_assessed: not assessed
status.no_limits: no limits
status.stale: stale
status.damaged: damaged

# The opening paragraph. Each of {parts} is a `count` entry.
lead.statuses:
  one: Of the 1 model, {parts}.
  other: Of the {count} models, {parts}.
count.red: {one: 1 is red, other: "{count} are red"}
count.amber: {one: 1 is amber, other: "{count} are amber"}
count.green: {one: 1 is green, other: "{count} are green"}
count.not_assessed: {one: 1 has a check that could not be assessed, other: "{count} have a check that could not be assessed"}
count.no_limits: {one: 1 has no limits set, other: "{count} have no limits set"}
count.stale: {one: 1 has a stale run, other: "{count} have a stale run"}
count.damaged: {one: 1 has a damaged run, other: "{count} have a damaged run"}
lead.alarms:
  one: The tests raise a concern or caution about 1 model that breaches no limit.
  other: The tests raise a concern or caution about {count} models that breach no limit.
lead.also_stale:
  one: Of the runs that breach a limit or could not be assessed, 1 is stale too.
  other: Of the runs that breach a limit or could not be assessed, {count} are stale too.
lead.actions:
  one: The validators have 1 open finding, of which {overdue}.
  other: The validators have {count} open findings, of which {overdue}.
lead.overdue: {one: 1 is overdue, other: "{count} are overdue"}
lead.none_overdue: none is known to be overdue

# A model's row.
trend.up: up from {value}
trend.down: down from {value}
trend.level: was {value}
training: training figure
overdue: "{count} overdue"
alarms:
  one: The tests raise 1 concern or caution.
  other: The tests raise {count} concerns or cautions.
more_alarms:
  one: The report has 1 more.
  other: The report has {count} more.
stale.review_due: The review is overdue.
stale.old: The run is over {months} months old.
stale.undated: The run has no date, so its age is unknown.
stale_verdict: Its status was “{status}”.
damage.absent: The folder is missing, or holds no results that can be opened. Run its config again.
damage.unreadable: The results are damaged and cannot be read. Restore them, or run the config again.
damage.altered: The results have been changed since their run, so its status is not shown. Run the config again.
damage.interrupted: The run was interrupted while its files were being written. Run the config again.
damage.newer: The results are from a newer release of reportgen, and cannot be read by this one.

key: >-
  The status is that of the worst check in the model’s latest run, and does not itself approve or reject the model.
  A run is stale once its next review has passed or, if it sets none, after {months} months. “Up from” and “down from”
  mark a change since the run before that exceeds the margins of the two figures. Beneath a model is its worst check
  or, if none fails, the gravest concern of the statistical tests. Open findings are the validator’s own.
