title: Ranking

# The conclusion.
is.gauc: The generalised AUC is {figure:interval}.
is.spearman: The Spearman correlation is {figure:interval}.
name.gauc: generalised AUC
name.spearman: Spearman correlation
better: The {predictions} rank {cases} significantly better than chance.
like_chance: >-
  The {predictions} are not shown to rank {cases} better than chance: the {name} is {figure:interval}, where a random
  ranking gives {chance:typed}.
poor: >-
  The {predictions} rank {cases} little or no better than chance: the {name} is {figure:interval}, where a random
  ranking gives {chance:typed}.
reversed: >-
  The {predictions} rank {cases} the wrong way round: the {name} is {figure:interval}, where a random ranking
  gives {chance:typed}. Check that the column holds the {quantity} itself, and not a recovery rate.
not_measured: The ranking cannot be measured, because {reason}.
not_tested: The ranking could not be tested ({reason}).
leak: >-
  The {predictions} match the realised values almost exactly, with an R² of {r2}. Check that they were set before the
  outcomes were known.

# The fall from the initial value, which {initial} names.
initial.stated: the initial {gauc:typed}
initial.baseline: the {gauc} of {baseline:sample}
held: The generalised AUC is not significantly below {initial}.
fell: The generalised AUC has fallen to {gauc:interval} from {initial} (p-value {p}).
also_fell: The generalised AUC has fallen from {initial} (p-value {p}).
fall_not_tested: A fall in the generalised AUC could not be tested ({reason}).
no_initial: "A fall in the generalised AUC: there is no initial value or earlier sample to compare with."
key: A random ranking has a generalised AUC of 0.5 and a Spearman correlation of 0, and a perfect one has 1 for both.

# The charts.
capture.by_count.title: Loss capture curve, by count
capture.by_count.x: Share of {cases}, highest estimate first
capture.by_count.y: Share of total realised {quantity}
capture.by_exposure.title: Loss capture curve, by {weight}
capture.by_exposure.x: Share of {weight}, highest estimate first
capture.by_exposure.y: Share of realised amount
capture.perfect: Perfect ranking
capture.note: The nearer the curve is to the perfect one, the better the ranking. {subject}
classes.title: "{Cases} by class of estimated and realised {quantity}"
classes.columns: Realised {quantity}
classes.note: The shade is a cell’s share of its row, and the framed cells match the estimate. {subject}
classes.sampled: The counts are weighted to represent the population.
classes.withheld: A count marked {mark} is withheld, as it would reveal fewer than {min_group} {borrowers}.

# The tables.
measures.title: Ranking power
measures.head: Weighting
measures.note: "{subject}"
measures.ecb_test: The ECB’s test of a fall in the generalised AUC, which takes the initial value as exact, has a p-value of {p}.
by_sample.title: Ranking power of each model and sample
by_sample.note: Coarse pools flatter the generalised AUC and CLAR, so compare models on the other two measures.

label.gauc: Generalised AUC
definition.gauc: >-
  The ECB’s gAUC. Of all pairs of {cases} whose estimates are in different classes, it is the share whose
  realised classes are in the same order, with a tie counting as half. A random ranking gives 0.5.
label.clar: CLAR
definition.clar: >-
  The cumulative LGD accuracy ratio: how far the realised classes reach the estimated ones, counted from the highest
  class down. It is at most 1, and has no fixed value for a random ranking.
label.spearman: Spearman correlation
definition.spearman: The correlation of the ranks of the realised and the estimated values, with ties sharing their mean rank.
label.loss_capture: Loss capture ratio
definition.loss_capture: >-
  The area between the loss capture curve and the diagonal, as a share of that for a perfect
  ranking. A random ranking gives 0.
label.gauc_drop: Fall in gAUC
label.gauc_drop_p: p-value of the fall in gAUC
label.initial_gauc_p: ECB’s gAUC test p-value
label.gauc_weighted: Weighted gAUC
label.clar_weighted: Weighted CLAR
label.spearman_weighted: Weighted Spearman correlation
label.loss_capture_weighted: Weighted loss capture ratio
