title: Challengers

# The finding has one sentence for each way in which the first model compares.
first_model.worse: "{On_sample}, {the_model} has a significantly worse {compared} than {challengers:4 model}."
first_model.better: "{On_sample}, {the_model} has a significantly better {compared} than {challengers:4 model}."
first_model.level: "{On_sample}, the {compared} of {the_model} does not differ significantly from that of {challengers:4 model}."
first_model.untested: "{On_sample}, the {compared} of {the_model} could not be tested against {challengers:4 model}."
widest_gap:
  one: The difference is {gap:interval}.
  other: The largest difference, against {challenger:model}, is {gap:interval}.
closest:
  one: The difference is {gap:interval}.
  other: The difference from the best of them, {challenger:model}, is {gap:interval}.
likewise: The comparison on {metrics:metric} gives the same result.
on_training_rows: The comparison includes training figures.

none: "Benchmarking against other models: no challenger was given."
untested: "Challenger {challenger:quoted}: {reason}."

levels.title: "{Compared} of each model"
levels.note: The bars are 95% intervals, on {sample}. Two may overlap although the paired difference is significant.
gaps.title: Difference from each challenger
gaps.level: No difference
gaps.right_is_better: Right of the line, {the_model} is ahead of the challenger. The bars are paired 95% intervals, on {sample}.
gaps.left_is_better: Left of the line, {the_model} is ahead of the challenger. The bars are paired 95% intervals, on {sample}.

differences.title: Paired differences in {compared}
differences.note: Each difference is the {compared} of {the_model} minus that of the challenger, on {sample}.
differences.several: The p-values are not adjusted for the number of challengers.
differences.training: On training data the test favours the more flexible model, and is unreliable for nested models.
head.challenger: Challenger
head.standing: Result for the first model
standing.worse: significantly worse
standing.better: significantly better
standing.level: no significant difference
standing.untested: not compared

crossings.meaning: >-
  The AUC averages over all false positive rates. Where two ROC curves cross, the model with the lower AUC may
  still be the better one at the rates that matter.
crossings.some: In this sample some curves do cross. The crossings are not tested, so they may be due to chance.
crossings.none: In this sample, no challenger’s curve crosses that of {the_model}.
crossings.title: Where each ROC curve is higher
crossings.note: The ranges are of the false positive rate, {on_sample}. Elsewhere the curves coincide.
head.crossings: Crossings
head.first_leads: First model is higher
head.other_leads: Challenger is higher
leads.range: "{start:.1%} to {end:.1%}"
leads.shorter:
  one: 1 shorter range
  other: "{count} shorter ranges"
leads.all:
  one: "{ranges}"
  other: "{ranges}, together {share:.1%} of the axis"
leads.nowhere: nowhere

partial.title: AUC at low false positive rates
partial.note: >-
  Each model is measured on all the {cases} that it scores in {sample}. A partial AUC stops at the stated
  false positive rate, and is rescaled so that a random ranking gives 0.5.

# The swap sets, at the first model's first cutoff. One of the first four opens the paragraph.
swaps.more: To approve as many {cases} as {the_model} does at {cutoff}, {challenger:model} would swap {swapped:cases} and add {change:positives}.
swaps.fewer: To approve as many {cases} as {the_model} does at {cutoff}, {challenger:model} would swap {swapped:cases} and avoid {change:positives}.
swaps.as_many: >-
  To approve as many {cases} as {the_model} does at {cutoff}, {challenger:model} would swap {swapped:cases}, with no
  change in the number of {positives}.
swaps.none: At the approval rate that {the_model} has at {cutoff}, {challenger:model} would approve the same {cases}.
swaps.test.clear: The difference is significant.
swaps.test.chance: The difference could be due to chance.
swaps.test.untested: The difference is not tested, because {reason}.
swaps.best: No other challenger in the table would do better.
swaps.untested: "Swap sets against {challenger:model}: {reason}."
swaps.title: Swap sets at cutoff {cutoff}, with each model flagging as many {cases}
swaps.note: Only the challenger passes those swapped in, and only {the_model} those swapped out, among the {cases} in {sample} that both score.
swaps.booked: If the {cases} were booked under a cutoff of {the_model}, those that it declined have no outcome and cannot come in.
swaps.ties: The {cases} at a tied score count in proportion.
swaps.immature: The latest outcomes look unfinished, so both rates are likely to rise.
head.swapped: Swapped each way
head.in: "{Positives} in"
head.rate_in: "{Rate} in"
head.out: "{Positives} out"
head.rate_out: "{Rate} out"

label.swap_in: Swapped in
label.swap_in_positives: "{Positives} swapped in"
label.swap_out: Swapped out
label.swap_out_positives: "{Positives} swapped out"
label.swap_p: Fisher p
