title: Cumulative default

# The finding on the whole sample. Each {at} is a horizon.
rates: By {at:horizon} the overall cumulative default rate is {observed:interval}, against {predicted} predicted, a ratio of {ratio:interval}.
too_low: The cumulative PDs are materially too low at {horizons:4 horizon}.
too_high: The cumulative PDs are materially too high at {horizons:4 horizon}.
no_gap: The overall difference is not significant at any horizon tested.
small_gap: The overall difference is more than chance at {horizons:4 horizon}, but the estimated gap is small.
too_few_to_conclude: The sample is too small to show that the PDs are right.

# What explains it. Each of {rests} is a `rest` entry, and each of {groups} a `name` entry.
cause.repayment: The gap would not be material if the PDs were declared the other way on repayment.
remedy.repayment: Confirm whether the PDs allow for repayment before anything else. If the config is right, recalibrate the curves.
cause.groups: Observed / expected would be {rests:3}.
rest: "{ratio:ratio} at {at:horizon} without {groups:3}"
remedy.groups: Mend those groups first, and recalibrate the other curves only if a gap remains.

# The findings on groups. Each of {figures} is an `in_group` entry, and its {group} a `name` entry.
groups_too_low: The cumulative PDs are too low {figures:3}.
groups_too_high: The cumulative PDs are too high {figures:3}.
in_group: for {group} ({observed} observed by {at:horizon}, against {predicted} predicted)
name.grades: grade {group}
name.vintages: the {group} vintage
name.cohorts: the {group} cohort
name.strata: "{column:column} {group:quoted}"
name.missing: the {cases} with no {column:column}

# What puts the figures in doubt.
unit_in_doubt: >-
  Check that the horizons are in the unit of the time column. Either no {case} comes near the first horizon, or most
  defaults come long after the last.
untimed: Of the defaults, {share:share} have no time and are left out, so the cumulative default rate may be understated.
others_untimed: >-
  Of the {cases} that did not default, {share:share} have no time and are left out, so the cumulative default rate may
  be overstated. Each needs the time until it was repaid or last seen.
not_reached: The PDs at {horizons:4 horizon} are not tested, because too few {cases} have been followed for so long.
few.cases: {one: "By {at:horizon} there is only one default.", other: "By {at:horizon} there are {count} defaults."}
few.borrowers:
  one: By {at:horizon} only one of the {borrowers} has defaulted.
  other: By {at:horizon}, {count} of the {borrowers} have defaulted.
few.caveat: With fewer than {fewest} the figures are imprecise, and some intervals may be too narrow.
unlike: >-
  The {cases} that show the outcome at {at:horizon} are unlike the rest: their mean PD is {followed:percent}, against
  {predicted} for all. The overall comparison assumes that they are alike, so rely on the figures by vintage.
no_grades: "Cumulative default by grade: no column of grades was given."

# The charts.
curve.title: Observed and predicted cumulative default
curve.note: The bars are 95% intervals. The prediction is the mean PD, joined between its horizons. {subject}
curve.y: Cumulative default rate
curve.observed: Observed
curve.predicted: Predicted
axis.days: Days
axis.months: Months
axis.quarters: Quarters
axis.years: Years
axis.unstated: Time
panel: By {at:horizon}
panels.title.grades: Cumulative default by grade
panels.title.vintages: Cumulative default by vintage
panels.title.cohorts: Cumulative default by cohort
panels.title.strata: Cumulative default by {column:column}
panels.note: The bars are 95% intervals. A group that has not reached a horizon has only its prediction there. {subject}
panels.some: Of the {total} groups, {shown} are shown.

# Page one's facts. The section on the data repeats the first.
fact.follow_up: Follow-up
endings: When last seen, {defaulted} of the {cases} tested had defaulted, {repaid} had been repaid and {open} were still open.
defaults_by: By {at:horizon}, {count} of the {cases} tested had defaulted.
fact.repayment: Repayment
reading.allows: The PDs are declared to allow for repayment.
other_reading.allows: If they did not, they would be tested against {other} by {at:horizon}, instead of {observed}.
reading.ignores: The PDs are declared not to allow for repayment.
other_reading.ignores: If they did, they would be tested against {other} by {at:horizon}, instead of {observed}.
key: The cumulative default rate allows for {cases} that are still open.

# The tables.
row: "{At:horizon}"
table.title: Cumulative default by horizon
table.note: Those at risk are the {cases} that were followed to the horizon without ending before it. The p-value is two-sided.
table.horizon: Horizon
table.by.grades: Observed against predicted, by grade
table.by.vintages: Observed against predicted, by vintage
table.by.cohorts: Observed against predicted, by cohort
table.by.strata: Observed against predicted, by {column:column}
table.group.grades: Grade
table.group.vintages: Vintage
table.group.cohorts: Cohort
table.group.strata: "{column:column}"
table.of_groups: >-
  A group is left out at a horizon that it has not reached, or where its figures would reveal fewer than {min_group}
  {borrowers}. The p-values are two-sided, and are not adjusted for the number of tests.
head.at_risk: At risk
head.positives: Defaults
head.cumulative_default_rate: Observed
head.expected_rate: Predicted
head.observed_over_expected: Observed / expected
head.level_p: p-value

# The note that ends the section has one of the first two, and the third.
method.aalen_johansen: >-
  The PDs allow for repayment, so they are compared with the share of {cases} that do default (the Aalen-Johansen
  estimate). A repaid {case} can no longer default.
method.kaplan_meier: >-
  The PDs do not allow for repayment, so they are compared with the share of {cases} that would default if none could
  repay (the Kaplan-Meier estimate). That is higher than the share that does default.
method.tests: >-
  Open {cases} count for as long as they were followed, and are assumed to go on as the others did. A finding needs a
  gap of at least a tenth of the PD, and allows for the number of groups and horizons tested.
convention: >-
  Where some {cases} are still open before a horizon, observed / expected and the binomial and Jeffreys tests use the
  effective sample size: the number of {cases}, all followed to that horizon, that would tell as much.

of_label: "{name} at {value:horizon}"
label.at_risk: "{Cases} at risk"
label.positives: Defaults
label.cumulative_default_rate: Cumulative default rate
definition.cumulative_default_rate: The estimated share of {cases} that default by a horizon, allowing for those that are still open.
label.other_reading_rate: Cumulative default rate under the other reading of repayment
label.expected_rate: Mean cumulative PD
label.effective_n: Effective sample size
label.z_test_p: z-test p-value
definition.z_test_p: A one-sided test that uses the standard error of the cumulative default rate. It is small when the PDs are too low.
label.jeffreys_p: Jeffreys p-value
definition.jeffreys_p: A one-sided test that also holds with few defaults. It is small when the PDs are too low.
