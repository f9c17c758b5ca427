title: Over time
none: "Performance over time: no date was given."

# These are {period} and {periods} in the sentences below.
one.month: month
one.quarter: quarter
one.year: year
several.month: months
several.quarter: quarters
several.year: years

# The findings. Each of {figures} is worded by breakdown.figure.
breakdown.figure: "{figure:interval} in {group}"
breakdown.missing: "{figure:interval} for {cases} with no date"
breakdown.worse:
  one: "The {quoted} is significantly worse in one {period} than in the others: {figures}, against {overall} overall."
  other: "The {quoted} is significantly worse in {count} {periods} than in the others: {figures:3}, against {overall} overall."
breakdown.reversed: There the model’s ranking is reversed.
breakdown.no_difference: In {sample}, no {period} has a significantly worse {quoted} than the others.
breakdown.small:
  one: One of the {total} {periods} is too small to test.
  other: "{count} of the {total} {periods} are too small to test."
breakdown.not_compared: Fewer than two {periods} of {sample} are large enough to compare.
breakdown.too_low:
  one: "The {predictions} are too low in one {period}: {level_ratio} is {figures}, against {overall} overall."
  other: "The {predictions} are too low in {count} {periods}: {level_ratio} is {figures:3}, against {overall} overall."
breakdown.too_high:
  one: "The {predictions} are too high in one {period}: {level_ratio} is {figures}, against {overall} overall."
  other: "The {predictions} are too high in {count} {periods}: {level_ratio} is {figures:3}, against {overall} overall."
breakdown.level_rose: "{metric:metric} rose from {first} in {start} to {last} in {end}."
breakdown.level_fell: "{metric:metric} fell from {first} in {start} to {last} in {end}."
breakdown.immature: If outcomes in recent {periods} have had less time to emerge, the later figure is understated.
# These replace the sentences above where the {cases} with no date are among the {figures}.
breakdown.worse_with_undated: >-
  The {quoted} is significantly worse in part of the sample than in the rest: {figures:3}, against {overall}
  overall.
breakdown.too_low_with_undated: >-
  The {predictions} are too low in part of the sample: {level_ratio} is {figures:3}, against {overall} overall.
breakdown.too_high_with_undated: >-
  The {predictions} are too high in part of the sample: {level_ratio} is {figures:3}, against {overall} overall.

# The paragraphs around the charts.
no_outcomes: "{Sample} has no outcomes, so its {periods} are compared on volume and score stability only."
method: The {cases} are grouped into {periods} by column {column:quoted column}, and each {period} is measured on its own {cases}.

# The charts.
head: "{Period}"
volume.title: Volume by {period}
volume.note: The number of {cases} that have a score.
chart.title: "{metric:metric} by {period}"
chart.note: "{The_model}, with 95% intervals."
chart.immature_note: "{The_model}, with 95% intervals. Outcomes in recent {periods} may have had less time to emerge."
psi.note: Each {period} is compared with the whole baseline. A {period} with few {cases} tends to have a high PSI by chance.
psi.young_note: Each {period} that is not yet mature is compared with the mature ones together.
psi.moderate: Moderate shift ({limit:limit})

# The table.
table.title: Figures by {period}, latest first
table.sample: "{Name}"
table.note: "{The_model}. {merging}"  # the second part is groups_joined in common.yaml, where it applies

# Page one.
area.none_worse: None of the {count} {periods} tested is significantly worse than the others. The worst {quoted} is {worst:interval}, in {group}.
area.too_small: Fewer than two {periods} have enough observed outcomes for their {quoted} to be compared.
