# Why a figure has no value or no interval. Each is a clause that completes another sentence.
# metrics.csv always carries the shipped text, so these cannot use the report's terms.
no_positives: no positives
no_negatives: no negatives
no_cases: no cases
nobody_flagged: nobody is flagged
nobody_approved: every case is flagged
no_positives_and_nobody_flagged: no positives, and nobody is flagged
too_few_cases: too few cases
too_few_groups: too few groups
too_few_independent_cases: too few independent cases
part_of_baseline: these rows are part of the baseline
one_bin: all values are in one bin
all_pds_0_or_1: every probability is 0 or 1
all_pds_equal: every probability is the same
perfect_separation: the score separates the classes
all_pds_0: every probability is 0
no_variation: the sample shows no variation
all_pds_0_half_or_1: every probability is 0, one half or 1
group_pd_0_or_1: a group has a probability of 0 or 1
one_class_only: one class is the only one seen and predicted
empty_class: a class has no cases
grades_empty: the grades hold nothing
grades_even: the grades are evenly filled
below_diagonal: the curve lies below the diagonal
one_band: one band holds every case
no_scores: no case has a score
no_interval: "no interval: {reason}"
few_accounts: it would reveal too few accounts
nothing_at_the_start: there is no account or no balance to start from
too_few_earlier: there are fewer than two earlier rates to compare with
withheld: "withheld: {reason}"
fewer_than_min_group: fewer than {min_group} cases
revealing_cutoff: at this illustrative cutoff a group would single a borrower out
revealing_difference: alone or beside other figures, it would reveal too few borrowers
sample_has: "{dataset:sample} has {reason}"
too_few_for_a_cutoff: too few cases to show one without singling a borrower out
too_few_for_two_bands: too few cases for two bands
too_few_to_compare: fewer than {fewest} of a class
no_other_stratum: no stratum to compare with
other_small_groups: the baseline’s small groups may be other ones
not_in_baseline: not in the baseline
too_small_in_baseline: not in the baseline, or too small there
baseline_without_outcomes: the baseline has no outcomes
one_year: fewer than two years
same_gap_every_year: the gap to the PD is the same in every year
no_exposure: no exposure
past_the_data: no case has been followed to this horizon
few_followed: too few cases have been followed to this horizon
no_pairs: no case outlasts a default
no_safer_grade: no safer grade
empty_grade: the grade is empty
nobody_rated_twice: nobody has a grade at both dates
nobody_moved_that_way: nobody moved in this direction
grade_without_migration: a starting grade has nobody who is rated at the end
small_starting_grade: a starting grade has fewer than {min_group} borrowers
no_grade_before_override: no case has a grade before overrides
no_overrides: no grade was overridden
no_exposure: no case has an exposure
grade_without_pd: a grade before overrides has no PD
reveals_few: it would reveal fewer than {min_group} borrowers
rows_in_engine: it needs the rows, which stayed in the engine
over_the_fetch_limit: it needs {rows} rows from the engine, and at most {limit} may be fetched
rows_are_groups: a row stands for several cases
in_the_remainder: it is counted in the remainder
none_missing: no value is missing
quartiles_equal: the baseline’s quartiles are equal
exactly_dependent: other features determine it exactly
too_many_terms: the features have too many levels between them
no_trend: the baseline’s risk has no clear trend in this feature
no_positives_in_common: the grades or bands that the samples share lack positives or negatives
no_expected_loss: the expected loss is 0
too_few_defaults: too few defaults
no_closed_workouts: no default has this realised value yet
no_reference_group: the reference group is absent or too small
no_other_group: there is no group to compare with the reference
reference_all_declined: nobody in the reference group is approved
group_and_pd_inseparable: the group’s effect cannot be told from that of the PD
no_swaps: both models make the same decisions
mean_estimate_not_positive: the mean estimate is not above 0
mean_realised_not_positive: the mean realised value is not above 0
realised_all_equal: every realised value is the same
estimates_all_equal: every estimate is the same
one_class_of_estimate: all the estimates are in one class
no_open_workout: no workout is open
challenger_untested: the challenger could not be tested
no_mature_outcomes: the sample has no mature outcomes
immature: the latest outcomes look unfinished, and no window is set
not_assessed: "not assessed: {reason}"

# Remarks on a figure that has a value.
effective_size: tested at the effective size
unreliable: too few cases have shown their outcome for a pass to be relied on
training: training figure
rows_drawn: estimated on {size} rows drawn at random
gaps_filled: most rows lack a feature, so gaps were filled with the mean, which lowers it
unsettled.remark: provisional, as some workouts are open
incomplete.remark: in doubt, as many cases lack an estimate of LGD or EAD
few_swapped.remark: based on few cases of one class
few_defaults.remark: based on few defaults
swamped.remark: in doubt, as one or a few extreme cases decide it
cannot_pass: "{remark}"  # one of those remarks, or `unreliable`, where it bars a green check
chosen_on: "{rule} chosen on {dataset}"

# Why a check is not assessed, or has a milder status than its limits give.
index_within_chance: "the sample is too small: chance alone gives up to {level:.2f}"
no_positives_expected: "the sample is too small: with right PDs it could well have no positives"
cannot_fail: the sample is too small for any outcome to fail this check
too_few_of_a_class: the sample has too few of a class to show that the limit is met
too_few_approved: too few of a class are approved to show that the limit is met
reference_behind: it is the reference group that is behind, and by enough to fail the check
group_too_small: the group is too small to show that the limit is met
random_would_pass: "the sample is too small: a random ranking would often pass"
unsettled.no_pass: open workouts could change that
incomplete.no_pass: many cases lack an estimate of LGD or EAD
swamped.no_pass: one or a few extreme cases decide the figure
few_swapped.no_pass: the swap sets have too few of a class to show a difference
few_defaults.no_pass: there are too few defaults to show that the limit is met
no_positives_so_not_too_low: no positives, so the PD is not shown too low
no_positives_so_not_red: a grade with no positives is never red

# Why a challenger, a feature or an earlier run could not be used.
unusable_data: its data is unusable
empty_in_baseline: column “{column:column}” is empty in {dataset:sample}, which sets the bins
scores_no_row: it scores no row of {dataset:sample}, where “{column:column}” is missing
no_row_in_a_bin: it scores no row of {dataset:sample}, where no bin holds the values of “{column:column}”
no_production_score: no case has a production score
no_score_differs: no score differs
bins_of_labels: column “{column:column}” holds labels, and its bins in the config are for numbers
bad_value: a value in column “{column:column}” {problem}
too_many_labels: column “{column:column}” has {labels} labels, which is too many
too_many_labels_together: the watched columns have over {most} labels between them
sparse_labels: column “{column:column}” has {labels} different labels among {size} cases, and the limit is {most}, with three cases a label
looks_like_ids: column “{column:column}” looks like borrowers’ names or an ID
no_complete_row: no training row has every feature, and “{column:column}” is missing most often
small_level: a level of “{column:column}” has fewer than {min_group} borrowers
damaged_run: "{entry} is damaged"
newer_run: "{entry} comes from a newer release"

# A text that has no code: the error of a fit, or words that an earlier release stored.
recorded: "{text}"
