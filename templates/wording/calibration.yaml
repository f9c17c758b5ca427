title: Calibration

# The finding on the overall level. It opens with one of these, the second under sampling weights.
counts:
  one: "{count:positives} was observed against {predicted} predicted, a ratio of {ratio:interval}."
  other: "{observed} {positives} were observed against {predicted} predicted, a ratio of {ratio:interval}."
rates: The {rate} is {observed} against a mean PD of {predicted}, a ratio of {ratio:interval}.
no_ratio: "The {rate} is {observed}, but observed / expected is undefined: {reason}."
# Its conclusion follows.
level.pd_too_low: Overall, the PDs are too low.
level.pd_too_high: Overall, the PDs are too high.
level.pd_slightly_low: The PDs are too low by more than chance, but the estimated gap is small.
level.pd_slightly_high: The PDs are too high by more than chance, but the estimated gap is small.
level.pd_within_chance: The difference is not significant.
level.pd_level_unknown: The sample is too small to show whether the PDs are right overall.
level.pd_level_own_fit: A logistic regression always matches the {rate} of its training data, so this is not a test.
economy:
  one: At the stated asset correlation, one year’s economic conditions could explain the gap.
  other: At the stated asset correlation, economic conditions over the {count} years could explain the gap.
power: This sample has 80% power to detect PDs that are {shortfall:share} too low overall, in relative terms.

# The findings on the slope and on single PD bands.
slope.within_chance: The calibration slope is {slope:interval}, which does not differ significantly from the ideal of 1.
slope.near_one: >-
  The calibration slope is {slope:interval}. It differs significantly from the ideal of 1 (p-value {p:p}), but
  the estimated gap is small.
slope.too_high: >-
  The calibration slope is {slope:interval}, above the ideal of 1: the PDs understate the difference between
  safe and risky {cases}.
slope.too_low: >-
  The calibration slope is {slope:interval}, below the ideal of 1: the PDs overstate the difference between
  safe and risky {cases}.
slope.not_positive: "The calibration slope is {slope:interval}, against an ideal of 1: the {rate} does not rise with the PD as it should."
bands_off: >-
  The PDs are miscalibrated in part of their range. In the band with a mean PD of {pd:percent}, the {rate}
  is {observed:percent interval}.

# The cautions.
unit.pd_unit_too_small: >-
  Check the unit of the PDs of model {name:model}. Observed / expected is {ratio:score}, too far from 1 to be
  model error. They may be fractions that were divided by 100, as the setting “unit: percent” does.
unit.pd_unit_too_large: >-
  Check the unit of the PDs of model {name:model}. Observed / expected is {ratio:score}, too far from 1 to be
  model error. If they are percentages, the model needs the setting “unit: percent”.
immature.falling: >-
  Calibration is not assessed. The {rate} falls away in the latest periods, as it does when outcomes are
  not yet mature, and that makes the PDs look more prudent than they are.
immature.unresolved: >-
  Calibration is not assessed. Many {cases} in the latest periods have no outcome yet, so those that have
  one are not representative.
set_window: Set target.window in the config to the outcome window, such as 12m, or to none if all outcomes are final.

# Listed under "Not tested".
no_pd.grades: "Calibration: {the_model} gives no probabilities. To test it, give each grade a PD."
no_pd.score: "Calibration: {the_model} gives no probabilities. To test it, give the score a scaling from points to odds."
untested.immature: "Calibration, overall and by group: the latest outcomes appear not to be mature."
untested.tests: "The binomial, Jeffreys, Hosmer-Lemeshow and Spiegelhalter tests: {reason}."

summary.title: Calibration by sample
summary.note: >-
  For {the_model} on {sample}, the Brier score decomposes over the PD bands into reliability {reliability},
  minus resolution {resolution}, plus uncertainty {uncertainty}. Any remainder comes from the spread of PDs
  within bands.

# The charts.
reliability.title: Observed {rate} against predicted PD
reliability.observed: Observed, with 95% interval
reliability.ideal: Perfect calibration
reliability.note: In a band above the line, the PDs were too low. Both axes are on a log-odds scale. {subject}
reliability.note_with_empty_band: >-
  In a band above the line, the PDs were too low. Both axes are on a log-odds scale. A bar without a point
  is a band with no {positives}. {subject}
band_of_grade: "{grade} ({pd:percent})"
ratios.title: Observed / expected by PD band
ratios.ideal: Perfect calibration
ratios.note: Each band has its mean PD, and a 95% interval that is cut off at the edge. {subject}
ratios.note_on_riskiest: >-
  The {most} riskiest bands are shown, each labelled with its mean PD. The bars are 95% intervals, cut off
  at the edge of the chart. {subject}

# The table of tests.
tests.title: Tests of calibration
head.test: Test
head.statistic: Statistic
head.p: p-value
head.result: Result
test.jeffreys: Jeffreys
test.binomial: Exact binomial
test.correlated_binomial:
  one: Correlated binomial
  other: Correlated binomial, {count} years
test.z_test: z-test
test.calibration_intercept: Calibration intercept
test.calibration_slope: Calibration slope
test.hosmer_lemeshow: Hosmer-Lemeshow, {degrees} df
test.spiegelhalter: Spiegelhalter z
result.not_tested: Not tested
result.too_low: The PDs are too low overall
result.too_high: The PDs are too high overall
result.not_too_low: No evidence that the PDs are too low
result.correlated_too_low: The PDs are too low overall, even allowing for correlation
result.correlated_too_high: The PDs are too high overall, even allowing for correlation
result.correlated_not_too_low: No evidence that the PDs are too low, allowing for correlation
result.intercept_passes: No evidence of an overall bias
result.slope_passes: No evidence that the slope differs from 1
result.slope_low: The PDs overstate differences in risk
result.slope_high: The PDs understate differences in risk
result.slope_slightly_low: The PDs slightly overstate differences in risk
result.slope_slightly_high: The PDs slightly understate differences in risk
result.slope_not_positive: The {rate} does not rise with the PD
result.hosmer_lemeshow_rejects: Some PD bands are miscalibrated
result.hosmer_lemeshow_passes: No evidence of a miscalibrated band
result.spiegelhalter_rejects: The Brier score differs from what the PDs imply
result.spiegelhalter_passes: No evidence that the Brier score differs from what the PDs imply
tests.note: "{subject} Each test is at the {level:.0%} level. The Jeffreys, binomial and z-tests are one-sided: a p-value near 1 shows PDs that are too high."
tests.effective_size: The {total:cases} are tested at an effective sample size of {size}.
tests.one_year: There is no date column, so the correlated test treats the sample as a single year.
tests.sparse: >-
  The Hosmer-Lemeshow p-value is approximate, because fewer than {fewest} {positives} or {negatives} are
  expected in {count} of its {total:bands}.

# The table of PD bands.
bands.title: Expected and observed {positives} by PD band, safest first
bands.note: The bands are deciles of the PD, with equal PDs kept together. {subject}
head.band: Band
head.cases: "{Cases}"
head.expected: Expected
head.observed: Observed
head.pd: Mean PD
head.rate: "{Rate}"

# The metrics.
label.expected: Expected
label.expected_rate: Mean PD
label.observed_over_expected: Observed / expected
definition.observed_over_expected: The number of {positives} divided by the sum of the predicted probabilities (PDs). Above 1, the PDs are too low.
label.jeffreys_p: Jeffreys p
definition.jeffreys_p: The p-value of the one-sided Jeffreys test. It is small when the PD is too low, and near 1 when it is too high.
label.binomial_p: Binomial p
definition.binomial_p: The probability of at least the observed number of {positives}, if the PD is right.
label.z_test_p: z-test p
label.effective_n: Effective size
definition.effective_n: >-
  The number of independent {cases} that would test the level of the PDs as precisely as this sample does,
  given its weights or repeated {borrowers}.
label.correlated_binomial_p: Correlated p
definition.correlated_binomial_p: The binomial p-value when the {cases} of each year share one economic factor (the Vasicek model).
label.detectable_shortfall: Detectable shortfall
definition.detectable_shortfall: How far too low the PDs must be for this sample to detect it with 80% power.
label.brier: Brier score
definition.brier: >-
  The mean of (PD − outcome)². It depends on the {rate} as well as on the model, so compare it only between
  samples with similar rates.
label.brier_skill: Brier skill
definition.brier_skill: The relative reduction in the Brier score, compared with predicting the observed {rate} for all {cases}.
label.brier_reliability: Reliability
label.brier_resolution: Resolution
label.brier_uncertainty: Uncertainty
label.log_loss: Log loss
definition.log_loss: The mean of −ln(p), where p is the predicted probability of the actual outcome, floored at 1e-15.
label.calibration_intercept: Calibration intercept
definition.calibration_intercept: The amount to add to every log-odds to make the PDs right on average. Above 0, the PDs are too low.
label.calibration_intercept_p: Intercept p
label.calibration_slope: Calibration slope
definition.calibration_slope: >-
  The slope of a logistic regression of the outcome on the predicted log-odds. Below 1 the PDs overstate the
  differences in risk between {cases}, and above 1 they understate them.
label.calibration_slope_p: Slope p
label.calibration_joint_p: Intercept and slope p
label.hosmer_lemeshow: Hosmer-Lemeshow
label.hosmer_lemeshow_p: Hosmer-Lemeshow p
label.spiegelhalter_z: Spiegelhalter z
label.spiegelhalter_p: Spiegelhalter p

# The note on page one.
key: A PD is a predicted probability; the ratio of observed to predicted is 1 when the PDs are right on average.

# Added to the finding on the grades, segments or periods that account for the overall gap.
group.grade: grade
group.segment: segment
group.period: "{period}"
gap.sample.excess: the book’s {size} excess {positives}
gap.sample.shortfall: the {size} {positives} by which the book falls short of the prediction
gap.half.excess: that half’s {size} excess {positives}
gap.half.shortfall: the {size} {positives} by which that half falls short of the prediction
accounts_for.most:
  one: This {group} accounts for {share:.0%} of {gap}; without it, observed / expected is {rest:ratio}.
  other: Together they account for {share:.0%} of {gap}; without them, observed / expected is {rest:ratio}.
accounts_for.all:
  one: This {group} accounts for all of {gap}; without it, observed / expected is {rest:ratio}.
  other: Together they account for all of {gap}; without them, observed / expected is {rest:ratio}.
