title: Causes of change

# The conclusion, which names the effects that are beyond chance.
lead.none: From {baseline:sample} to {sample}, neither mix nor performance is shown to have moved Gini or the {rate}.
lead.not_tested: From {baseline:sample} to {sample}, the causes of change could not all be tested, and none is shown.
lead.one: From {baseline:sample} to {sample}, {first}.
lead.both: From {baseline:sample} to {sample}, {first}, and {second}.
moved.mix: a change in the mix of {cells} {moves}
moved.performance: performance within the {cells} {moves}
lead.raised: raised {figure}
lead.lowered: lowered {figure}

# Each figure's own sentence.
cells.grades: grades
cells.bands: score bands
figure.gini: Gini
figure.positive_rate: the {rate}
cause.not_tested: The cause of any change in {figure} could not be tested ({reason}).
cause.neither: "{Figure} went from {then} to {now}."
cause.mix: "{Figure} went from {then} to {now}: the mix of {cells} {mix}."
cause.performance: "{Figure} went from {then} to {now}: performance {performance}."
cause.both: "{Figure} went from {then} to {now}: the mix of {cells} {mix}, and performance {performance}."
immature: Some outcomes appear to be unfinished, which poses as performance, so no cause is given for the change in the {rate}.
raised.gini: raised it by {size:difference}
lowered.gini: lowered it by {size:difference}
raised.positive_rate: raised it by {size:ratio} percentage points
lowered.positive_rate: lowered it by {size:ratio} percentage points

# The shift in the score.
score.log_odds: mean log-odds of the PD
score.points: mean score
score.grades: mean grade
shift.within_chance: "In {sample}, the {score} is not shown to have moved from the baseline: the change is {shift:interval}."
shift.moved: In {sample}, the {score} has moved from the baseline by {shift:interval}.
share.most_of_it: Feature {feature:quoted column} accounts for {share:.0%} of that.
share.all_of_it: Feature {feature:quoted column} accounts for the whole of that.
share.offset: That is the net of larger parts that pull in opposite directions, so no one feature is its cause.
share.spread: No one feature accounts for most of that. The largest part, {share:.0%}, is that of {feature:quoted column}.
share.elsewhere: Most of that is not traced to the features.
shift.in_engine: "The shift in the score is not split among the features: that needs the rows, which stayed in the engine."

implied: >-
  If the PDs were right, Gini would be {values}. This implied Gini shows how varied the book is. It does not fall when
  a model decays, so it is never checked.
implied.value: "{gini} in {sample}"

# The charts.
chart.gini: Change in Gini, by cause
chart.positive_rate: Change in the {rate}, by cause
chart.note: "{subject} The bars are 95% intervals."
chart.shift: Shift in the score, by feature
chart.shift_note: "{subject} The parts add up to the whole, whose bar is its 95% interval."
chart.no_change: No change
axis.gini: Change in Gini
axis.positive_rate: Percentage points
axis.log_odds: Change in mean log-odds
axis.points: Change in mean score
axis.grades: Change in mean grade

# The tables.
table: From the baseline to {sample}, by cause
part: Step
part.mix: Mix
part.performance: Performance
part.shift: Whole shift
within.grades: Ranking within grades
within.bands: Ranking within bands
note.grades: "{The_model}, in {cells} grades."
note.bands: "{The_model}, in {cells} score bands that are fixed on the baseline."
note.meaning: >-
  Mix is the effect of a change in their shares, and performance that of a change in each one’s {rate}. Performance
  includes the economy, and any flattery of the baseline by a model that was fitted to it.
note.unmatched: Those that are empty in one sample hold {share:share} of the other, which counts as mix.
feature: Feature
method.coefficients: >-
  The figures are changes in the {score} since the baseline. A feature’s part is its coefficient times the change in its
  mean, and an interaction is shared equally. A part that is not given is in the remainder.
method.regression: >-
  The figures are changes in the {score} since the baseline. The parts are approximate: they come from a regression of the
  score on the features’ bins. The remainder holds moves within a bin, and any input that is not listed or has no figure.

label.implied_gini: Implied Gini
definition.implied_gini: The Gini that the ranking would have if its PDs were right. It uses no outcomes.
label.gini_mix_effect: Effect of mix on Gini
definition.gini_mix_effect: >-
  The change since the baseline that comes from the shares of the grades or score bands. The effect of performance comes
  from the {rate} of each. Each effect is the mean over the two orders in which the changes can be made.
label.gini_performance_effect: Effect of performance on Gini
label.gini_within_effect: Effect on Gini of ranking within grades or bands
label.rate_mix_effect: Effect of mix on the {rate}
label.rate_performance_effect: Effect of performance on the {rate}
label.score_shift: Shift in the mean score
label.score_shift_effect: Part of the shift in the score
label.score_shift_remainder: Remainder

# Added to the findings of other sections, on page one and in the list of findings.
finding.look_alike: "The {cases} there look alike to the model: their own PDs imply a Gini of only {implied}."
finding.ordered_wrongly: "The model ranks the {cases} there worse than it should: their own PDs imply a Gini of {implied}."
finding.gini.mix: The mix of {cases} has changed, which alone moves the Gini by {mix:difference}.
finding.gini.performance: "The cause is the model’s performance, which alone moves the Gini by {performance:difference}."
finding.gini.both: The mix of {cases} moves the Gini by {mix:difference}, and the model’s performance by {performance:difference}.
finding.shift.most: "{Feature:column} accounts for {share:.0%} of the change in the {score}."
finding.shift.all: "{Feature:column} accounts for the whole change in the {score}."
