title: Data

# Phrases that page one and the section share.
size: "{size:cases}"
size_by_borrower: "{size:cases} of {of:borrowers}"
window.d: {one: 1 day, other: "{count} days"}
window.m: {one: 1 month, other: "{count} months"}
window.y: {one: 1 year, other: "{count} years"}
event.rule: "{conditions}"
event.either: "{first}, or {second}"

# The line "Sample" on page one: a sentence on its size, and then one on its outcome.
fact.sample: Sample
fact.dated:
  one: "{sample} ({first})"
  other: "{sample} ({first} to {last})"
fact.size: "{size} from {name}."
fact.rate: "{size} from {name}, including {count:positives} ({share:percent})."
fact.weighted_rate: "{size} from {name}, including {count:positives} ({share:percent} after weighting)."
fact.defaulters: Those come from {size:borrowers}.
fact.no_outcomes: They have no outcomes.
fact.outcome: The outcome is {outcome}.
fact.outcome_within: The outcome is {outcome}, observed within {window}.
fact.event: "The outcome is default within {window}: a later snapshot at which {event}."
fact.outcome.two_classes: "{positive:quoted} in column {target:quoted column}"
fact.outcome.grouped: "{positive:quoted column} out of {target:quoted column}"
fact.outcome.classes: "{target:quoted column} ({labels:4})"

# The line on data on page one lists these phrases, and the findings quote them.
area.left_out: "Left out: {losses}."
area.complete: None of the {size:cases} had to be left out of the tests.
left_out.in_default: "{size:cases} already in default ({rule})"
left_out.meets_event: "{size:cases} already in default"
left_out.pd_of_one: "{size:cases} already in default (a PD of 1 in {columns:quoted column})"
left_out.set_aside.unweighted: "{size:cases} with no weight"
left_out.set_aside.immature: "{size:cases} not yet mature (dated after {day})"
left_out.set_aside.undated: "{size:cases} with no date"
left_out.set_aside.no_id: "{size:cases} with no ID"
left_out.set_aside.unobserved: "{size:cases} in whose window the table has no snapshot at all"
left_out.set_aside.open_workout: "{size:cases} whose workout is still open"
left_out.set_aside.nothing_undrawn: "{size:cases} with nothing undrawn, and so no CCF"
left_out.unscored: "{size:cases} with no score"
left_out.no_outcome: "{size:rows} with no outcome"
left_out.with_positives: "{left_out}, including {lost} of the {total:positives} ({share:share})"
left_out.with_sampled: "{left_out}, including {lost} of the {total:positives} sampled ({share:share})"

# Findings.
finding.no_outcomes: "{Dataset:sample} has no outcomes, so it is used for stability only."
finding.training_rows: "{Dataset:sample} shares {rows:rows} with the training sample, so its figures are not an independent test."
finding.blank: In dataset {dataset:quoted dataset}, the outcome is blank in {blank:rows}. The figures rest on the other {used}.
finding.default_grade: >-
  All {size:cases} with the riskiest grade or score are {positives}. If they were already in default, they inflate
  the model’s performance: identify them with in_default in the config, or else set it to none.
finding.left_out: "Left out of dataset {dataset:quoted dataset}: {left_out}."
finding.name: Identify such accounts with in_default in the config, or set it to none to keep them.
finding.stability_only: They are used for stability only.
finding.unscored: >-
  {The_model} gives no score to {size:cases} in {sample}, because of missing values in {columns:3 quoted column}.
  Its figures rest on the other {scored}.
finding.in_no_bin: >-
  {The_model} gives no score to {size:cases} in {sample}, because no bin holds their value of {columns:3 quoted column}.
  Its figures rest on the other {scored}.
finding.unscored_share: Those left out include {lost} of the {total:positives} ({share:share}).
finding.unscored_sampled: Those left out include {lost} of the {total:positives} sampled ({share:share}).
finding.pd_of_one: >-
  Dataset {dataset:quoted dataset} has {size:cases} with a PD of 1 that the event does not mark as in default. Testing
  them distorts the figures: if they are in default, as during probation, add their status to the event.
finding.thin: >-
  The last snapshot of dataset {dataset:quoted dataset} has {last:rows}, against {before} in the one before. If it is
  incomplete, the latest {positives} are missing: set observed_to to the last complete snapshot.
finding.leavers: >-
  In dataset {dataset:quoted dataset}, {size:cases} ({share:share}) left before their window ended, and count as {negatives}.
  If accounts are sold or written off before they meet the event, the {rate} is understated.
finding.blank_events: >-
  In dataset {dataset:quoted dataset}, the event’s columns are blank in {size:rows}. Unless a blank means that the account
  was performing, the {rate} may be wrong.
few.cases.positives: The figures rest on only {size:positives}.
few.cases.negatives: The figures rest on only {size:negatives}.
few.cases.class: The figures rest on only {size:cases} of class {label:quoted}.
few.borrowers.positives: The figures rest on only {size:borrowers} among the {positives}.
few.borrowers.negatives: The figures rest on only {size:borrowers} among the {negatives}.
few.borrowers.class: The figures rest on only {size:borrowers} of class {label:quoted}.
few.caveat: With fewer than {fewest} in a class they are imprecise, and some intervals may be too narrow.

# The section's opening paragraph.
lead: "{Sample} has {size}."
lead.no_outcomes: "{Sample} has {size}, and no outcomes."
lead.rate: "{Sample} has {size}, including {count:positives}. Its {rate} is {share:percent}."
lead.weighted_rate: "{Sample} has {size}, including {count:positives}. Its weighted {rate} is {share:percent}."
lead.classes: "{Sample} has {size}: {classes}."
lead.class: "{size} {label}"

# The second paragraph has one of the first six entries, and each of the others that applies.
about.no_outcomes: No sample has outcomes, so the report covers stability only.
about.two_classes: The outcome is in column {target:quoted column}, where {positives} are labelled {positive:quoted} and {negatives} {negative:quoted}.
about.event: >-
  An account is in default at a snapshot where {event}. Each of its other snapshots is tested on whether it is in
  default at any snapshot in the next {window}, even if it then cures.
about.grouped: >-
  Each row is a group: column {target:quoted column} counts its {cases}, and {positive:quoted column} its {positives}. The {cases}
  in a group share one score, so the ranking within a group cannot be tested.
about.classes: The outcome is in column {target:quoted column}, whose classes are {labels:quoted}.
about.no_classes: "{definition}"  # which the kind of outcome words
about.window: The outcome window is {window}, so rows dated after {last_mature_day} are used for stability only.
about.held_out: The test sample is {held_out:share} of the data, held out at random with seed {seed:d}.
about.folds: >-
  The data was split at random into {folds} folds, with seed {seed:d}. Each out-of-fold score comes from a fit to the
  other folds. The training sample is the same data, scored by one fit to all of it.
about.stratified: The split is stratified by class.
about.split_by_borrower: It keeps all the rows of a borrower together.
about.frequency_weight: Each row stands for the number of {cases} given in column {weight:quoted column}.
about.sampling_weight: >-
  Rates, bands and confusion counts are weighted by column {weight:quoted column} to represent the population. Sample sizes
  and intervals rest on the rows observed.
about.borrowers: >-
  Rows with the same {id:quoted column} belong to one borrower, and the intervals and tests allow for this. A row with no ID
  counts as a separate borrower.
about.overlap: >-
  Rows with the same {id:quoted column} belong to one borrower, whose default can count in several cohorts. Intervals
  and tests that pool the cohorts allow for this.

# The way from snapshots to cases. Each dataset then has a paragraph.
waterfall.title: From snapshots read to {cases} tested
waterfall.head: Rows
waterfall.note: Each row is counted under the first reason that applies. The scores are those of {the_model}.
waterfall.read: Read
waterfall.empty: Less empty rows
waterfall.footer: Less footers
waterfall.total: Less totals and subtotals
waterfall.after_as_of: Less those dated after the report’s date
waterfall.outside_filter: Less those outside the filter
waterfall.in_default: Less those already in default
waterfall.no_outcome: Less those with no outcome
waterfall.unweighted: Less those with no weight
waterfall.zero_weight: Less those with a weight of zero
waterfall.undated: Less those with no date
waterfall.no_id: Less those with no ID
waterfall.immature: Less those not yet mature
waterfall.unobserved: Less those with no snapshot of the table in their window
waterfall.unscored: Less those with no score
waterfall.tested: Tested
defaulters: The {positives} tested in {sample} come from {size:borrowers}.
follow_up.no_outcomes: Dataset {dataset:quoted dataset} is used for stability only.
follow_up.dates: >-
  For dataset {dataset:quoted dataset}, outcomes are observed to {observed_to}, so rows dated after {last_mature_day} are
  used for stability only, even if the account has already defaulted.
follow_up.leavers:
  one: Of the rows tested, 1 is of an account that left before its window ended. It counts among the {negatives}.
  other: Of the rows tested, {count} ({share:share}) are of accounts that left before the window ended. They count as {negatives}.
follow_up.few_leavers: Fewer than {min_group} {borrowers} left before their window ended. They count as {negatives}.
follow_up.no_leavers: No account left before its window ended.
follow_up.blank: The event’s columns are blank in {blank_events:rows} of the table.

# The table of sources. The phrases that its note quotes are in source.yaml.
sources.title: Rows read and used
sources.filtered: "{file}, where {where}"
sources.some_left_out: The rows used are the rows read, minus those left out for each reason.
sources.none_left_out: No row was left out when the data was read.
sources.read_as: "{file} was read as {read_as}."
sources.check_encoding: One label reads {label:quoted}. If that is garbled, set the dataset’s encoding.
sources.counted: "{read_as} counted the rows of {file}, and returned only counts and sums."
sources.counted_for_its_size: Because the file is large, DuckDB counted its rows in place. Any analysis that needs individual rows is listed as not tested.
sources.fetched: For {fetched_for}, the run fetched {rows_fetched:rows} from {file} in {read_as}, with only the columns in use.
columns:
  one: Column {columns:quoted column} was read with {notes}.
  other: Columns {columns:quoted column} were read with {notes}.
head.dataset: Dataset
head.source: Source
head.rows_read: Rows read
head.rows_used: Rows used

# The table of samples. With three classes or more, the table by class takes its place.
samples.title: Samples
head.role: Used for
head.negatives: "{Negatives}"
head.positives: "{Positives}"
role.train: training
role.validation: validation
role.test: testing
role.monitor: stability
role.train_and_test: training and testing
classes.title: "{Cases} by class"
classes.all: All
head.class: Class

unscored.title: "{Cases} without a score"
unscored.note: Each is left out for that model only, and is counted under the first column in which it has no value.
unscored.no_bin: For a scorecard, that is the first in which no bin holds its value.
unscored.column: "{column:column} ({size})"
head.missing_in: Missing value in
head.left_out: Left out
head.scored: Scored

# The features of the fitted models.
summary.note: The figures are for {dataset:sample}, to which the models were fitted.
numbers.title: Numeric features by class
numbers.withheld: withheld
levels.title: Text features by class
levels.missing: (missing)
levels.too_many_classes: There are too many classes to tabulate the text features. results.json has them.
head.feature: Feature
head.mean: Mean
head.sd: SD
head.median: Median
head.zeros: Zeros
head.missing: Missing
head.level: Level
head.share: "{name}: share"
