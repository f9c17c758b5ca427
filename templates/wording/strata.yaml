title: Segments
none: "Performance by segment: no segments were defined."

# The findings on one column of strata. Each of {figures} is worded by breakdown.figure.
breakdown.figure: "{figure:interval} for {group:level}"
breakdown.number: "{figure:interval} where {column:column} is {group:level}"
breakdown.missing: "{figure:interval} where {column:column} is missing"
breakdown.worse:
  one: "By {column:column}, the {quoted} is significantly worse in one segment than in the others: {figures}, against {overall} overall."
  other: "By {column:column}, the {quoted} is significantly worse in {count} segments than in the others: {figures:3}, against {overall} overall."
breakdown.reversed: There the model’s ranking is reversed.
breakdown.better:
  one: "By {column:column}, the {quoted} is significantly better in one segment than in the others: {figures}, against {overall} overall."
  other: "By {column:column}, the {quoted} is significantly better in {count} segments than in the others: {figures:3}, against {overall} overall."
breakdown.no_difference: By {column:column}, no segment’s {quoted} differs significantly from that of the others.
breakdown.small:
  one: One of the {total} segments is too small to test.
  other: "{count} of the {total} segments are too small to test."
breakdown.not_compared: By {column:column}, fewer than two segments are large enough to compare.
breakdown.too_low:
  one: "By {column:column}, the {predictions} are too low in one segment: {level_ratio} is {figures}, against {overall} overall."
  other: "By {column:column}, the {predictions} are too low in {count} segments: {level_ratio} is {figures:3}, against {overall} overall."
breakdown.too_high:
  one: "By {column:column}, the {predictions} are too high in one segment: {level_ratio} is {figures}, against {overall} overall."
  other: "By {column:column}, the {predictions} are too high in {count} segments: {level_ratio} is {figures:3}, against {overall} overall."

# The note that ends the section, for an outcome that has classes and for any other.
method.classes: >-
  Each segment (stratum) is measured on its own {cases}. It is marked where its {quoted} differs from the
  weighted average of the other segments at the {level:share} significance level, adjusted for the number of
  segments. The test needs at least {fewest} {cases} of each class in a segment. The overall {quoted} also
  compares {cases} from different segments, so it can be higher than in any one of them.
method.other: >-
  Each segment (stratum) is measured on its own {cases}. It is marked where its {quoted} differs from the
  weighted average of the other segments at the {level:share} significance level, adjusted for the number of
  segments. The test needs at least {fewest} {cases} in a segment.

# The table and the charts of one column.
heading: By {column:column}
table.title: Figures by {column:column}
table.faulty: By {column:column}, the segments that are worse than the others or whose {predictions} are off
table.all: All
table.standing: "{quoted} against the others"
standing.worse: worse
standing.better: better
table.cutoff: Sensitivity and specificity are at cutoff {cutoff}.
chart.title: "{metric:metric} by {column:column}"
chart.note: The bars are 95% intervals. {subject}
chart.note_on_some: "Of the {total} segments, {shown} are shown: those that differ, and the largest. The bars are 95% intervals. {subject}"
chart.overall: Overall
chart.apart: Differs significantly from the others

# Page one.
area.none_worse: None of the {count} segments tested is significantly worse than the others. The worst {quoted} is {worst:interval}, for {column:column} {group:level}.
area.too_small: Fewer than two segments have enough observed outcomes for their {quoted} to be compared.
