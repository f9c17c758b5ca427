title: Weak spots

# A segment's rule. metrics.csv always carries the shipped text, so these cannot use the report's terms.
rule.both: "{first} and {second}"
rule.over: "{column:column} is over {low}"
rule.up_to: "{column:column} is at most {high}"
rule.between: "{column:column} is over {low} and at most {high}"
rule.one: "{column:column} is {first:level}"
rule.either: "{column:column} is {first:level} or {second:level}"
rule.blank: missing
rule.code: missing (code {level})

# A finding is a `found` sentence, which leads the section, and then its `evidence`. Each {figure} is
# from the confirming half, and {overall} from the whole sample.
found.too_low: Where {rule} ({share:.1%} of {cases}), the PDs are too low.
found.too_high: Where {rule} ({share:.1%} of {cases}), the PDs are too high.
found.riskier: Where {rule} ({share:.1%} of {cases}), risk is higher than elsewhere at the same score.
found.safer: Where {rule} ({share:.1%} of {cases}), risk is lower than elsewhere at the same score.
found.ranking: Where {rule} ({share:.1%} of {cases}), the model ranks worse than its scores imply.
evidence.observed_over_expected: On the half held back to confirm it, observed / expected is {figure:interval}, against {overall} overall.
evidence.gini: On the half held back to confirm it, Gini is {figure:interval}, against {overall} overall.
evidence.positive_rate: >-
  On the half held back to confirm it, the {rate} of {figure} is {relative:ratio interval} times what those scores give
  across the sample.
withheld:
  one: The search confirmed a weak segment that is not named, as it would reveal fewer than {min_group} {borrowers}.
  other: The search confirmed {count} weak segments that are not named, as each would reveal fewer than {min_group} {borrowers}.

# With no finding.
none:
  one: A search of one column found no pocket of {cases} whose outcomes depart from what their scores imply.
  other: A search of {count} columns found no pocket of {cases} whose outcomes depart from what their scores imply.
reach: >-
  It would probably have found one with twice the expected {rate}, had it held {share:share} or more of the expected
  {positives}. A smaller or milder fault could be missed.
inconclusive:
  one: "The search of one column for weak spots is inconclusive: it found none, but with so few {positives} it could have missed even a large one."
  other: "The search of {count} columns for weak spots is inconclusive: it found none, but with so few {positives} it could have missed even a large one."
immature: The search found a segment whose {rate} stands out. It is not assessed, as the latest outcomes appear not to be mature.

# Listed under "Not tested".
not_run.no_columns: "The search for weak spots: there is no feature or stratum to search."
not_run.in_engine: "The search for weak spots: it needs the rows, and these were counted in the engine. To run it, read them from a file, with a fetch_limit above their number."
not_run.too_few: "The search for weak spots: {sample} has too few independent {positives} or {negatives} to split in half."

# The note that ends the section has each of these that applies.
method.search: >-
  The search tried one or two conditions on {columns:6 column}. It chose segments on a random half of the sample,
  and tested them on the other, confirming half at the {level:share} level, adjusted for their number. It does not
  blame a segment for an error in the overall level or slope, or for a low Gini where its scores are much alike.
method.left_out: It left out {columns:4 column}, since it cannot use an identifier, a likely leak or unreadable values.
method.paired: Pairs were tried among the {most} columns that showed the most on their own.
method.thinned: To save time, the segments were chosen on a sample of the first half. The tests use all of the other.
method.full: The search stopped at its limit of segments, so there may be more.

# The chart, for a model that has PDs and for one that has only scores.
chart.pds.title: Outcomes against the PDs in each weak segment
chart.pds.x: Ratio to what the PDs imply
chart.pds.ideal: Perfect calibration
chart.pds.level: The level is observed / expected.
chart.pds.ranking: The slope is the calibration slope, which is 0 where risk does not rise with the PD.
chart.scores.title: Outcomes in each weak segment, against the whole sample at the same scores
chart.scores.x: Ratio to the whole sample
chart.scores.ideal: Same as the whole sample
chart.scores.level: The level is the {rate} over the one that the same scores give across the sample.
chart.scores.ranking: The slope is how steeply risk rises with the score, and 0 means not at all.
chart.of_level: "Level: {rule}"
chart.of_ranking: "Slope: {rule}"
chart.all: whole sample
chart.note: The bars are 95% intervals. {subject}

table.title: Weak segments in {sample}
table.rule: Where
table.all: Whole sample
table.note: >-
  A segment’s figures are from the confirming half alone, so it has about twice as many {cases} in all. {subject}

# The remedy that page one proposes, by the kind of fault.
remedy.level: Allow for this segment in the model, or adjust its scores until that is done.
remedy.ranking: Add inputs that tell these {cases} apart, or limit the model’s use there. Recalibration cannot mend ranking.
