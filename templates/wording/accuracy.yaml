title: Accuracy

# The conclusion on the whole sample. {weight} is one of these two.
weight.exposure: exposure
weight.undrawn: undrawn amount
means.by_count: Overall, the mean realised {quantity} is {realised:interval}, against {estimated} estimated.
means.weighted: Weighted by {weight}, it is {realised:interval}, against {estimated}.
not_too_low: The t-test does not find the {predictions} too low overall (p-value {p}).
inconclusive: The sample cannot rule out a realised mean {share:share} above the estimate.
closed_only: That holds for the closed workouts alone, and many are still open.
not_tested: The level of the {predictions} could not be tested ({reason}).
too_low.by_count: Overall, the {predictions} are too low ({realised} realised against {estimated}).
too_low.weighted: Weighted by {weight}, the {predictions} are too low ({realised} realised against {estimated}).
size_of_gap: The bias is {bias:interval}, and the t-test’s p-value is {p}.
too_high.by_count: >-
  Overall, the {predictions} are too high, which is conservative: the realised mean is {realised:interval}, against {estimated}.
too_high.weighted: >-
  Weighted by {weight}, the {predictions} are too high, which is conservative: the realised mean is
  {realised:interval}, against {estimated}.
small_gap: The gap is significant but small, at under {share:share} of the estimate.

# The findings on pools and segments. {place} is one of these three.
place.pool: pool {group}
place.segment: the segment “{group}”
place.band: the band “{group}”
place_with_means: "{place} ({realised} realised against {estimated})"
class_too_low: The {predictions} are too low in {places:3}.
class_too_high: The {predictions} are too high in {places:3}.
raise.pools: Raise the estimates of {places:3}, and check how {cases} are assigned there.
raise.range: Raise the estimates in {places:3}.

# Where some groups are the cause of the overall shortfall. {groups} is one of the first four.
these.pool: {one: this pool, other: these pools}
these.segment: {one: this segment, other: these segments}
these.band: {one: this band, other: these bands}
these.period: {one: "this {period}", other: "these {periods}"}
accounts_for.most:
  one: "{Groups} accounts for {share:.0%} of the overall shortfall; without it, realised / estimated is {rest:ratio}."
  other: "{Groups} account for {share:.0%} of the overall shortfall; without them, realised / estimated is {rest:ratio}."
accounts_for.all:
  one: "{Groups} accounts for all of the overall shortfall; without it, realised / estimated is {rest:ratio}."
  other: "{Groups} account for all of the overall shortfall; without them, realised / estimated is {rest:ratio}."

# What may distort the figures.
few.cases: The figures rest on only {size:cases}.
few.borrowers: The figures rest on only {size:borrowers}.
few.caveat: With so few they are imprecise, and some intervals may be too narrow.
other_unit: >-
  The mean realised {quantity} and the mean estimate differ by a factor of over {factor}. Check that the two columns
  are in the same unit.
far_out:
  one: One {case} has a realised or estimated {quantity} above 200% or below −200%.
  other: "{count:cases} have a realised or estimated {quantity} above 200% or below −200%."
few_far_out: Fewer than {min_group} {borrowers} have a realised or estimated {quantity} above 200% or below −200%.
far_out_dominate: Such values make up most of the squared error, and so can decide the means and the t-test.
swamped: One or a few extreme {cases} make up nearly all of the squared error, and so decide the means and the t-test. Check their values.
without_exposure: The exposure is missing or zero for {size:cases}, which the weighted figures leave out.
outside: The realised {quantity} is {sides}. Such values are kept as they are.
side.below_zero: below 0% for {size}
side.above_one: above 100% for {size}
size.exact: "{size:cases}"
size.few: fewer than {min_group} {borrowers}
no_exposure: "Accuracy by exposure: no column of exposures was given."
not_weighted: "Accuracy by exposure: {reason}."

# The charts.
bands.title: Realised against estimated {quantity}
bands.note: Each point is a band of {cases} with similar estimates, with its 95% interval. Above the line, the estimate is too low. {subject}
bands.pools: Each point is a pool, with its 95% interval. Above the line, the estimate is too low. {subject}
bands.realised: Realised
bands.equal: Equal to the estimate
histogram.title: Distribution of realised and estimated {quantity}
histogram.note: An estimate is an average, so estimates spread less than outcomes. Sparse bins are merged. {subject}
histogram.x: "{Quantity}"
histogram.y: Share of {cases}
histogram.realised: Realised
histogram.estimated: Estimated

# The tables.
all: All
head.pool: Pool
head.segment: Estimated {quantity}
head.band: Estimated {quantity}
head.measure: Measure
head.by_count: By count
by_weight: By {weight}
test_by.pool: The t-test by pool
test_by.segment: The t-test by ECB segment
test_by.band: The t-test by band of the estimate
table.weighted: "{title}, weighted by {weight}"
table.note: >-
  {subject} The p-value is small if the estimate is too low, and is not adjusted. The result is at the
  {level:share} level, adjusted for the number of rows, and needs at least {fewest} {cases}.
table.deciles: The ECB’s segments are for ratios, so these bands are cut at round numbers near the deciles of the estimate.
table.too_many_pools: There are over 20 pools, so the estimates are tested as a continuous model’s are.
result.too_low: too low
result.too_high: too high
result.no_finding: no finding
result.not_judged: not judged
measures.title: Level and errors
measures.note: "{subject} The bias and the shortfall are above 0 if the estimates are too low."
by_sample: Accuracy of each model and sample

convention: >-
  The bias has the interval of Student’s t, and the other intervals are found by the delta method. Weighted
  figures have sandwich standard errors. The t-test is one-sided and by count, as the ECB defines it.

label.mean_realised: Mean realised {quantity}
label.mean_estimated: Mean estimated {quantity}
label.bias: Bias
definition.bias: The mean realised {quantity} minus the mean estimate. A difference of two percentages is in percentage points (pp).
label.observed_over_expected: Realised / estimated
definition.observed_over_expected: The mean realised {quantity} divided by the mean estimate. Above 1, the estimates are too low.
label.t_test_p: Paired t-test p
definition.t_test_p: >-
  The paired t-test of realised against estimated values. It is small if the estimates are too low, and near 1 if
  they are too high.
label.cautious_t_test_p: Cautious t-test p
definition.cautious_t_test_p: >-
  The t-test, with a variance that allows for zeros, such as cures, which a small sample may lack by chance. It
  decides whether estimates that are too low are a concern.
label.loss_shortfall: Loss shortfall
definition.loss_shortfall: The share of the realised total that the estimates missed. It is negative if they are too high.
label.mae: Mean absolute error
label.rmse: Root mean squared error
label.r2: R²
definition.r2: >-
  1 minus the mean squared error as a share of the variance of the realised values. It is negative if the estimates
  do worse than the sample’s own mean.
label.below_zero: Realised values below 0%
label.above_one: Realised values above 100%
label.n_weighted: Total weight
definition.n_weighted: The total exposure or, for a CCF computed from limits, the total undrawn amount.
label.mean_realised_weighted: Weighted mean realised {quantity}
label.mean_estimated_weighted: Weighted mean estimated {quantity}
label.bias_weighted: Weighted bias
label.observed_over_expected_weighted: Weighted realised / estimated
label.t_test_p_weighted: Weighted t-test p
label.cautious_t_test_p_weighted: Weighted cautious t-test p
label.loss_shortfall_weighted: Weighted loss shortfall
label.mae_weighted: Weighted mean absolute error
label.rmse_weighted: Weighted root mean squared error
label.r2_weighted: Weighted R²
