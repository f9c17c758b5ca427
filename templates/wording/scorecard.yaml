title: Scorecard

# The conclusion.
all_match: The production score matches the points table for {share} of the {size:cases} compared, in {datasets:3 sample}.
mean: The mean score is {mean} {on_sample}.
no_column: Whether production follows the points table of {the_model}, as no production score was given.

# The finding on production: the gaps, what they change, and then their causes.
not_in_use: This report tests the points table of {the_model}, and production does not follow it.
differs:
  one: The production score matches the table’s for {share} of {size:cases} and differs for 1, with a gap of {largest:typed}.
  other: >-
    The production score matches the table’s for {share} of {size:cases}: {count} differ, and the largest gap is {largest:typed}.
challenger: This concerns {the_model}, a challenger.
changes: The mismatch changes {changes}.
changes.grades: {one: "the grade of 1 {case}", other: "the grades of {count:cases}"}
changes.decisions:
  one: 1 decision at the cutoff of {threshold}
  other: "{count} decisions at the cutoff of {threshold}"
first_habit: Production seems to {habit}.
next_habit: It also seems to {habit}.
explained: That explains every gap.
explained_in_part: That leaves {count} unexplained.
part_of_bin: >-
  Of the {left} unexplained gaps, {size} are in part of the bin “{bin}” of {feature:quoted column}, most often as if
  it had {given:typed} points instead of {own:typed}. Check its limits in production.
unexplained: No closed side, rounding, offset or bin explains the gaps.
# Each of these completes "Production seems to".
habit.table_is_left: use the bin below for a value that is exactly on an edge of {features:3 quoted column}
habit.table_is_right: use the bin above for a value that is exactly on an edge of {features:3 quoted column}
habit.offset: start from {given:typed} points instead of {own:typed}
habit.bin: give {given:typed} points instead of {own:typed} where {feature:quoted column} is “{bin}”
habit.bins: give other points to {count} bins of {features:3 quoted column}
habit.rounds_sum.nearest: round the score after adding the points
habit.rounds_sum.even: round the score after adding the points, with halves to even
habit.rounds_sum.down: truncate the score after adding the points
habit.rounds_each.nearest: round each characteristic’s points before adding them
habit.rounds_each.even: round each characteristic’s points before adding them, with halves to even
habit.rounds_each.down: truncate each characteristic’s points before adding them

# The other findings. Any finding may end with `also` or `also_all`.
in_no_bin:
  one: The points table of {the_model} has no bin for {values:3}, so 1 {case} ({share:share}) has no score.
  other: The points table of {the_model} has no bin for {values:3}, so {count:cases} ({share:share}) have no score.
value.labels: "{labels:quoted} in {feature:quoted column}"
value.other: some values of {feature:quoted column}
value.missing: a missing {feature:quoted column}
not_compared: Column {column:quoted column} has no production score for {size:cases} ({share:share}), so they are not compared.
also:
  one: "{Datasets:3 sample} is affected too."
  other: "{Datasets:3 sample} are affected too."
also_all: The other samples are affected too.

# The shift in points.
shift: The mean score is {now} in {sample}, against {before} in {baseline:sample}, a change of {shift:interval}.
shift.largest: The largest shift is in {feature:quoted column}, at {shift:interval}.
shift.chart.title: Shift in mean points
shift.chart.note: From {baseline:sample} to {sample}, with 95% intervals.
shift.chart.x: Change in mean points
shift.chart.unchanged: No change
shift.chart.whole: Score
shift.chart.others: All others
shift.chart.sum: Sum of the characteristics
shifts.title: Mean points by characteristic
shifts.note: >-
  The changes add up to that of the score. All scored {cases} count, mature or not. The intervals take the samples
  to be independent.
shifts.whole: Score, with the base

gaps.title: Gaps to production
gaps.note: The {cases} of {sample} whose scores differ.
gaps.left_out: Fewer than {min_group} have other gaps, which are not shown.
gaps.x: Production less the table, in points
gaps.others: Other

production.title: The production score against the points table
production.head: Figure
production.note: >-
  The production score is column {column:quoted column}. All {cases} with both scores are compared, mature or not,
  to six significant digits.
production.weighted: The match and the mean gap are weighted, and the counts are of the rows observed.
row.decision_changes: Decisions changed at {threshold}
row.missed_flags: Of those, flagged by the table alone
other_points.title: Bins with other points in production
no_bin.title: "{Cases} in no bin"
no_bin.note: They have no score, and are not given 0 points. A value is named only if {min_group} or more {borrowers} have it.
points.title: Points table
points.note: The score is a base of {base:typed} plus the points of one bin of each characteristic. The shares are of the scored {cases}.
head.characteristic: Characteristic
head.bin: Bin
head.points: Points
head.in_table: Points in the table
head.in_production: Points in production
head.missing: Missing value
head.others: Other value
head.commonest: Commonest
head.share: Share, {name}
head.mean: Mean, {name}
head.change: Change, {name}

label.replication_n: "{Cases} compared"
label.replication_match_rate: Match with production
definition.replication_match_rate: The share of {cases} whose production score is the one that the points table gives, among those that have both.
label.replication_mismatches: Scores that differ
label.replication_mean_gap: Mean gap where they differ
label.replication_max_gap: Largest gap
label.replication_grade_changes: Grades changed
label.replication_decision_changes: Decisions changed
label.replication_missed_flags: Flagged by the table alone
label.mean_points: Mean points
label.points_shift: Shift in points
definition.points_shift: The sum over a characteristic’s bins of (share − baseline share) × points.
