title: Fairness
heading: By {column:column}

# The conclusion, and the line on page one.
lowest_ratio:
  one: "{sentence}"
  other: "{sentence} That is the lowest of the {count} groups compared."
on_this_sample: "{Sample}: {sentence}"
key: The adverse impact ratio is a group’s approval rate over that of its reference group.
lowest_smd:
  one: "By {column:column}, the standardised score gap of {group:quoted level} to {reference:quoted level} is {figure:interval}, where a negative gap is adverse."
  other: "The most adverse standardised score gap of {count} groups is {figure:interval}, for {column:column} {group:quoted level} against {reference:quoted level}."
no_gap: No group is behind its reference by a gap that is both material and significant.
undecided:
  one: The sample cannot rule out a ratio below {far:limit} for one group.
  other: The sample cannot rule out a ratio below {far:limit} for {count} groups.
no_ratio: No adverse impact ratio can be given ({reason}).
no_cutoff: No cutoff is set, so approval rates by group are not assessed.
area.protected_column_is_input:
  one: The protected column {columns:quoted column} is an input of the model.
  other: The protected columns {columns:quoted column} are inputs of the model.
area.protected_column_is_feature:
  one: The protected column {columns:quoted column} is a watched feature, so it may be an input.
  other: The protected columns {columns:quoted column} are watched features, so they may be inputs.
not_tested: "Approval rates by protected group: no cutoff was set."

# The findings. `also` follows the group that is furthest off.
ratio: >-
  By {column:column}, cutoff {cutoff} approves {approved} of {group:quoted level} and {other} of {reference:quoted level}, an
  adverse impact ratio of {figure:interval}.
among_negatives: Among {negatives} alone, the gap is {gap:points} percentage points.
reference_behind: So it is the reference group that is behind, at {inverse:ratio} times the other’s rate.
opportunity: >-
  By {column:column}, {negatives} in {group:quoted level} are approved less often than those in {reference:quoted level}: at
  cutoff {cutoff} the gap is {figure:points} percentage points.
scores: >-
  By {column:column}, {group:quoted level} is scored as riskier than {reference:quoted level}: the standardised score gap is
  {figure:interval}.
overstated: >-
  By {column:column}, the PDs overstate the risk of {group:quoted level} relative to {reference:quoted level}: observed /
  expected is {own} against {other}, and the group coefficient is {figure:interval}.
understated: >-
  By {column:column}, the PDs understate the risk of {group:quoted level} relative to {reference:quoted level}: observed /
  expected is {own} against {other}, and the group coefficient is {figure:interval}.
also: The same holds for {others:3}.
also_low: The ratio is also low for {others:3}.
of_group: "{group:quoted level} ({figure})"
alternative: >-
  By {column:column}, model {challenger:model} is less adverse for {group:quoted level} at the same approval rate. On the
  half of the sample that did not choose it, it raises that group’s ratio to {reference:quoted level} by
  {gain:difference interval}, and changes the {rate} of the approved by {rise:points} percentage points.
remedy: Consider model {challenger:model}, which is less adverse at the same approval rate.
is_input:
  one: The protected column {column:quoted column} is an input of model {models:model}.
  other: The protected column {column:quoted column} is an input of models {models:model}.
is_feature:
  one: The protected column {column:quoted column} is a watched feature of model {models:model}, so it may be an input.
  other: The protected column {column:quoted column} is a watched feature of models {models:model}, so it may be an input.
label_in_doubt: >-
  The comparison of groups takes {label:quoted} to be the adverse outcome, yet {share} of {cases} have it. If it is
  the favourable one, approved and declined are reversed, and these figures do not hold.
no_reference: By {column:column}, no groups could be compared, because the reference group is absent or too small.
no_other_group: By {column:column}, no group is large enough to compare with the reference group.

# The section's text.
none_confirmed: >-
  No challenger is named as less adverse, since none that raised the lowest ratio on one half of the sample, at a
  similar {rate}, was confirmed on the other. The table compares the models on the whole sample.
none_sought: >-
  No less adverse challenger is named. That needs outcomes, groups large enough to halve, and {cases} on which no
  model was developed.
assumed: >-
  Flagged {cases} are taken as declined and all other scored {cases} as approved, with no policy rule or override. If
  the sample holds only booked {cases}, the figures say nothing of applicants who were turned down.
adverse_label: The outcome {label:quoted} is taken as the adverse one.
method: >-
  A significant ratio below {low:limit} is noted, and one below {far:limit} is a concern, allowing for the number of
  groups. Where the reference group is behind, the same limits apply to the inverse. A gap may reflect a difference in risk. These are statistics, and no legal finding follows from them.

chart.groups: Ratio across cutoffs, by {column:column}
chart.groups_note: "{subject} Each group is set against {reference:quoted level}, with one cutoff for all."
chart.some_groups: Smaller groups are left out.
chart.approval_rate: "Ratio across cutoffs: {column:column} {group:quoted level}"
chart.approval_rate_note: "The reference is {reference:quoted level}, {on_sample}. Any ratio tends to 1 as the cutoff is loosened."
chart.approved_default_rate: "Ratio against risk: {column:column} {group:quoted level}"
chart.approved_default_rate_note: >-
  Nearer to parity is less adverse, and further left is less risky. Each point is one cutoff for all {cases}, {on_sample}. A
  cutoff is left out if a looser one has a lower {rate}.
chart.equal_approval: "{model}, same approval"
chart.parity: Parity

table.approvals: Groups by {column:column}, {on_sample}
table.calibration: Calibration by {column:column}
table.reference: "{group:level} (reference)"
table.cutoff: Approvals are at cutoff {cutoff}.
table.score_gap: The score gap is in standard deviations, and is negative where the group is scored as riskier.
table.coefficient: The coefficient is negative where the group has fewer {positives} than the reference at the same PD.
models.title: "Models at the same approval rate: {column:column} {group:quoted level}"
models.change: Change
models.note: >-
  The {cases} that every model scores, {on_sample}. Each change is from {the_model}. {Cases} that tie at a
  challenger’s cutoff are approved in proportion.
every_cutoff.title: Approvals by {column:column}, for each model, sample and cutoff
every_cutoff.heading: "{The_model} {on_sample}, at cutoff {cutoff}"

label.adverse_impact_ratio: Adverse impact ratio
definition.adverse_impact_ratio: A group’s approval rate, divided by that of its reference group.
label.adverse_impact_p: Equal approval p
label.equal_opportunity_gap: Gap among {negatives}
definition.equal_opportunity_gap: >-
  The equal opportunity gap: the approval rate of a group’s {negatives} minus that of the reference group’s, in
  percentage points.
label.equal_opportunity_p: Equal opportunity p
label.score_smd: Score gap
definition.score_smd: >-
  The standardised mean difference: the gap between a group’s mean score and the reference group’s, in pooled standard
  deviations. It is negative where the group is scored as riskier.
label.score_smd_p: Score gap p
label.group_coefficient: Group coefficient
definition.group_coefficient: >-
  How much higher a group’s log-odds of the outcome are than the reference group’s at the same PD.
label.group_coefficient_p: Group coefficient p
