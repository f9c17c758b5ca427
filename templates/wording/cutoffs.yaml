title: Cutoffs

# The finding on the first cutoff, which leads the section.
effect.rates: >-
  At a cutoff of {cutoff}, {the_model} flags {flag_rate} of {cases} and catches {sensitivity:interval} of
  {positives}. Of those flagged, {precision} are {positives}.
effect.nobody_flagged: At a cutoff of {cutoff}, {the_model} flags no {cases} at all.
effect.no_positives: At a cutoff of {cutoff}, {the_model} flags {flag_rate} of {cases}, but the sample has no {positives} to catch.
illustrative: This cutoff is illustrative.
set_on: The cutoff was set on {dataset:sample}.

# The whole of the section, for a rating system that has no cutoff.
rating_without_cutoff: No cutoff is set for {the_model}, so it is assessed by its grades and not by decisions.

# The paragraph after the charts opens with the first of these, unless one class is rare and accuracy misleads.
error_rate: The error rate at this cutoff is {error:interval}, against {trivial} if no {cases} were flagged.
most_wrong.positives: >-
  Accuracy is misleading here. The cutoff classifies {accuracy} of {cases} correctly, against {trivial:percent}
  if none were flagged, yet it misses {wrong:percent} of {positives}.
most_wrong.negatives: >-
  Accuracy is misleading here. The cutoff classifies {accuracy} of {cases} correctly, against {trivial:percent}
  if all were flagged, yet it wrongly flags {wrong:percent} of {negatives}.
no_better.positives: >-
  Accuracy is misleading here. The cutoff classifies {accuracy} of {cases} correctly, but flagging none would
  achieve {trivial:percent} while missing all {positives}.
no_better.negatives: >-
  Accuracy is misleading here. The cutoff classifies {accuracy} of {cases} correctly, but flagging all would
  achieve {trivial:percent} while wrongly flagging all {negatives}.

# Where the cutoffs come from.
none_named: No cutoff was set for {names:model}, so those shown are illustrative.
chosen.elsewhere: Cutoffs set by a rule were chosen on {dataset:sample} and then held fixed.
chosen.here: >-
  Cutoffs set by a rule were chosen on {dataset:sample} itself, as no separate sample was available for the
  purpose, so they are likely to do less well on new {cases}.
rounded: They are rounded here, and metrics.csv has their exact values.
unresolved: "The cutoff rule {rule:quoted} for {the_model}: {reason}."

# Which side of a cutoff is flagged. The config's `flag_when` decides between the two forms.
flagging.probability.inclusive: "{Cases} with a PD at or above the cutoff are flagged."
flagging.probability.strict: "{Cases} with a PD strictly above the cutoff are flagged."
flagging.riskier.inclusive: "{Cases} with a score at or above the cutoff are flagged."
flagging.riskier.strict: "{Cases} with a score strictly above the cutoff are flagged."
flagging.safer.inclusive: "{Cases} with a score at or below the cutoff are flagged."
flagging.safer.strict: "{Cases} with a score strictly below the cutoff are flagged."
flagging.grade.inclusive: "{Cases} in the cutoff grade or a riskier one are flagged."
flagging.grade.strict: "{Cases} in a grade riskier than the cutoff are flagged."

# The confusion matrix, which is also on page one.
matrix.title: Decisions at cutoff {cutoff}
matrix.flagged: Flagged
matrix.passed: Not flagged
matrix.cell.tp: "{share:percent} caught"
matrix.cell.fn: "{share:percent} missed"
matrix.cell.fp: "{share:percent} false alarms"
matrix.cell.tn: "{share:percent} passed"

# The charts of what moving the cutoff would do.
sweep.title: Rates against the cutoff
sweep.note: Moving the cutoff trades sensitivity against specificity. {subject}
sweep.cost_title: Cost against the cutoff
sweep.x: "Cutoff: {score}"
sweep.x_log_odds: "Cutoff: {score}, on a log-odds scale"
sweep.y: Rate

# The slider, in the HTML.
explorer.title: Try another cutoff
explorer.counts: Decisions at this cutoff
explorer.lines: Rates drawn
explorer.note: "{flagging} Each figure is exact for the cutoff that is named. {subject}"
explorer.box.number: Type a cutoff
explorer.box.grade: Type a grade
explorer.nearest: This page holds no figures for {typed}. Those shown are for the nearest cutoff that it has, {cutoff}.
explorer.unread.number: “{typed}” is not a number. The figures shown are still for cutoff {cutoff}.
explorer.unread.grade: This page holds no figures for a grade “{typed}”. Those shown are still for {cutoff}.

# The tables.
head.cutoff: Cutoff
head.decline_from: Decline from
head.decline_beyond: Decline beyond
head.rows: "{model}, {name}"
table.chosen: A cutoff that is set by a rule was chosen on {dataset:sample}, and may not meet that rule on another.
table.other_side: The scale of {the_model} runs the other way. {rule}  # one of the `flagging` entries
extract: Main rates by cutoff
counts.title: Counts at each cutoff
counts.weighted: Weighted counts at each cutoff
counts.note: TP and FN are {positives} that are caught and missed. FP and TN are {negatives} that are flagged and passed.
rates.title: Rates at each cutoff
rates.flag_nobody: Nothing flagged, {name}
common_costs.title: Costs on the {cases} that every model scores
common_costs.note: The models score different {cases}, so their costs are compared on those that they have in common.
precision.title: Precision if the {rate} were different
precision.note: >-
  Precision depends on the {rate} of the population. These figures follow from Bayes’ rule, and assume that
  sensitivity and specificity stay the same. {subject}
prevalence.own: "{share:share} (observed)"
prevalence.other: "{share:share}"

# The paragraph on costs.
costs.prices: A miss costs {miss} and a false alarm {alarm}.
costs.column: the amount in {column:quoted column}
costs.lowest: The cutoff with the lowest cost on {dataset:sample} is {threshold}, which costs {cost} per {case} on {sample}.
costs.break_even: >-
  With perfectly calibrated PDs, the lowest cost would be at the break-even cutoff,
  {alarm} / ({alarm} + {miss}) = {threshold}. That cutoff costs {cost} per {case} on {sample}.

# The section in a lender's terms, which one of these leads.
approves.some: >-
  At a cutoff of {cutoff}, {the_model} approves {approved} of {cases} and declines {declined} of {positives}. The
  {rate} of those approved is {observed:interval}, against {overall} with no cutoff.
approves.everybody: At a cutoff of {cutoff}, {the_model} approves all the {cases} in {sample}. Their {rate} is {observed:interval}.
approves.nobody: At a cutoff of {cutoff}, {the_model} approves none of the {cases} in {sample}.
strategy.declined: Flagged means declined.
strategy.booked: >-
  Booked loans tell nothing of a cutoff looser than the one under which they were booked, because those who were
  declined have no outcome. Each approval rate is a share of this sample.
strategy.immature: The latest outcomes look unfinished, so every cutoff is likely to do worse than is shown here.
strategy.rates_title: "{Rate} against approval rate"
strategy.profit_title: Profit against approval rate
unit.thousands: "{label}, thousands"
unit.millions: "{label}, millions"
strategy.title: Strategy by cutoff, strictest first
strategy.title_if: Strategy by cutoff, if flagged {cases} are declined and the rest approved
strategy.no_cutoff: No cutoff
strategy.in_force: "{cutoff} (in force)"
strategy.starred: "{cutoff} *"
strategy.last_band.grade: The last band is the riskiest grade that is approved.
strategy.last_band.share: The last band holds the riskiest {cases} that are approved, about 5% of the sample.
strategy.profit: A cutoff that is picked from this table for its profit should be confirmed on other {cases}.
strategy.chosen_here: "* Chosen on these same {cases}, which flatters its profit."
profit.prices: Profit counts {alarm} for each {negative} approved, less {miss} for each {positive} among the approved.
profit.first: Cutoff {threshold} gives {profit}.
profit.best: The cutoff that did best on {dataset:sample} is {threshold}, which gives {profit} here.
profit.best_is_none: Approving all {cases} did best on {dataset:sample}, and gives {profit} here.
result.gain: a profit of {amount}
result.loss: a loss of {amount}
profit.break_even: "{Cases} break even at a PD of {threshold}."

label.tp: TP
definition.tp: "True positives: {positives} that are flagged."
label.fn: FN
definition.fn: "False negatives: {positives} that are not flagged."
label.fp: FP
definition.fp: "False positives: {negatives} that are flagged."
label.tn: TN
definition.tn: "True negatives: {negatives} that are not flagged."
label.flag_rate: Flag rate
definition.flag_rate: The share of all {cases} that are flagged.
label.sensitivity: Sensitivity
definition.sensitivity: "TP / (TP + FN): the share of {positives} that are flagged. It is also called recall or gain."
label.specificity: Specificity
definition.specificity: "TN / (TN + FP): the share of {negatives} that are not flagged."
label.false_positive_rate: False positive rate
definition.false_positive_rate: "1 − specificity: the share of {negatives} that are flagged."
label.precision: Precision
definition.precision: "TP / (TP + FP): the share of flagged {cases} that are {positives}."
label.f1: F1
definition.f1: The harmonic mean of precision and sensitivity.
label.error_rate: Error rate
definition.error_rate: FP + FN, as a share of all {cases}.
label.accuracy: Accuracy
definition.accuracy: 1 − error rate.
label.approval_rate: Approval rate
label.approved_default_rate: "{Rate} of approved"
label.last_band_default_rate: "{Rate} of last band"
label.approved_exposure: Approved exposure
label.profit: Profit
label.cost: Total cost
definition.cost: The sum of the stated costs of all false negatives and false positives.
label.cost_per_case: Cost per {case}
label.common_cost: Total cost
label.common_cost_per_case: Cost per {case}
