predictions: lifetime PDs
type_of_model: supplied term structure of PDs
paired_test: The test is DeLong’s paired test, with the {cases} weighted for censoring.

# What the outcome is, on page one and in the section on the data.
outcome.columns: >-
  The outcome is the time to default, in column {time:quoted column}. Defaults are labelled {positive:quoted} in
  column {column:quoted column}.
outcome.leaver_repaid: >-
  The outcome is the time to default: the months to the first later snapshot at which {event}. An account that
  leaves sooner counts as repaid.
outcome.leaver_open: >-
  The outcome is the time to default: the months to the first later snapshot at which {event}. An account that
  leaves sooner counts as open when last seen.

# These are {horizon}, and the format of the same name. Each follows “at” or “by”.
horizon.days: {one: 1 day, other: "{time} days"}
horizon.months: {one: 1 month, other: "{time} months"}
horizon.quarters: {one: 1 quarter, other: "{time} quarters"}
horizon.years: {one: 1 year, other: "{time} years"}
horizon.unstated: horizon {time}

# The figures at the horizon at which groups, models and runs are compared.
label.headline_default_rate: Default rate at {horizon}
label.headline_expected_rate: Mean PD at {horizon}
label.headline_auc: AUC at {horizon}
label.observed_over_expected: Observed / expected at {horizon}
definition.observed_over_expected: The cumulative default rate divided by the mean cumulative PD. Above 1, the PDs are too low.
label.level_p: Two-sided p-value at {horizon}
definition.level_p: >-
  A test of whether the mean cumulative PD is right. It is twice the smaller of two tails: the binomial one for a PD
  that is too low, and Jeffreys’ for one that is too high.
label.concordance: Concordance
definition.concordance: >-
  Harrell’s C: how often a {case} that defaults has a higher PD than one that is still running at that time. It
  changes with the length of follow-up.
of_label: "{name} at {value:horizon}"

# Shared sentences, in the versions that name the horizon.
instead.common.label.difference: Difference in {compared}
instead.common.label.gap: Gap in {compared}
instead.common.label.gap_p: p-value of the gap in {compared}
instead.strata.breakdown.too_low:
  one: "By {column:column}, the PDs at {horizon} are too low in one segment: observed / expected is {figures}, against {overall} overall."
  other: "By {column:column}, the PDs at {horizon} are too low in {count} segments: observed / expected is {figures:3}, against {overall} overall."
instead.strata.breakdown.too_high:
  one: "By {column:column}, the PDs at {horizon} are too high in one segment: observed / expected is {figures}, against {overall} overall."
  other: "By {column:column}, the PDs at {horizon} are too high in {count} segments: observed / expected is {figures:3}, against {overall} overall."
instead.strata.breakdown.small:
  one: One of the {total} segments has too few defaults by {horizon} to test.
  other: "{count} of the {total} segments have too few defaults by {horizon} to test."
instead.strata.method.other: >-
  Each segment (stratum) is measured on its own {cases}, and all at {horizon}, so that a longer follow-up makes no
  difference. It is marked where its AUC differs from the weighted average of the other segments at the
  {level:share} significance level, adjusted for the number of segments. The test needs at least {fewest} defaults
  in a segment. The overall AUC also compares {cases} from different segments, so it can be higher than in any one
  of them.
instead.periods.breakdown.too_low:
  one: "The PDs at {horizon} are too low for the {cases} of one {period}: observed / expected is {figures}, against {overall} overall."
  other: "The PDs at {horizon} are too low for the {cases} of {count} {periods}: observed / expected is {figures:3}, against {overall} overall."
instead.periods.breakdown.too_high:
  one: "The PDs at {horizon} are too high for the {cases} of one {period}: observed / expected is {figures}, against {overall} overall."
  other: "The PDs at {horizon} are too high for the {cases} of {count} {periods}: observed / expected is {figures:3}, against {overall} overall."
instead.periods.breakdown.too_low_with_undated: >-
  The PDs at {horizon} are too low in part of the sample: observed / expected is {figures:3}, against {overall} overall.
instead.periods.breakdown.too_high_with_undated: >-
  The PDs at {horizon} are too high in part of the sample: observed / expected is {figures:3}, against {overall} overall.
instead.periods.breakdown.small:
  one: One of the {total} {periods} is too young or too small to test.
  other: "{count} of the {total} {periods} are too young or too small to test."
instead.periods.area.none_worse: >-
  At {horizon}, none of the {count} {periods} tested is significantly worse than the others. The worst AUC is
  {worst:interval}, in {group}.
instead.periods.method: >-
  The {cases} are grouped into {periods} by column {column:quoted column}. Every {period} is measured at {horizon}, so
  that old and young ones can be compared. One that has not reached that age has no observed figures.
instead.data.follow_up.dates: >-
  For dataset {dataset:quoted dataset}, outcomes are observed to {observed_to}. An account that is still performing
  then counts as open.
instead.remedies.pd_too_low_in_strata: Give those segments their own curves, or add the input that sets them apart.
