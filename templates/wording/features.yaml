title: Features

# The finding.
leak:
  one: >-
    Feature {features:quoted column} is a likely leak: on its own it ranks the {cases} almost perfectly.
    Check that it was known before the outcome.
  other: >-
    Features {features:4 quoted column} are likely leaks: each on its own ranks the {cases} almost perfectly.
    Check that they were known before the outcome.

# The section's text.
lead:
  one: On {sample}, feature {strongest:quoted column} has an information value of {highest}.
  other: On {sample}, the information value ranges from {highest} for {strongest:quoted column} down to {lowest} for {weakest:quoted column}.
unbinned: "Drift and information value of {feature:quoted column}: {reason}."

# The charts, and the note beneath them all, which has each `method` entry that applies.
chart.title: "{Rate} by {feature:column}"
chart.observed: Observed
chart.with_interval: Observed, with 95% interval
chart.note: Its information value is {value} on {sample}.
chart.drifted_note: This feature has drifted. Its information value is {value} on {sample}.
chart.largest: The {most} largest levels are shown.
chart.merged: In at least one sample, a bin marked + includes others that are too small to show.
method.strongest: Of the {total} features, the charts show the {shown} with the highest information value.
method.drifted_and_strongest: "The charts show {shown} of the {total} features: those that have drifted most, and then the strongest."
method.with_pds: >-
  The PDs are those of {the_model}, and both figures rest on the {cases} that it scores. Where the mean PD lies
  outside the interval, the PDs may be wrong for that bin; about one bin in 20 does so by chance.
method.immature: Some outcomes in {sample} appear to be unfinished, so its observed rates may be understated.
method.scale: Each feature has its own scale, and an interval that runs beyond it is cut off.

# The table of information values.
iv.title: Information value
iv.feature: Feature
iv.in_sample: IV, {name}
iv.note: Each feature is measured on its own, and the values are not tested. They tend to be higher with more bins or a smaller sample.

# The table of weights of evidence.
woe.title: Weight of evidence, strongest feature first
woe.title_with_drift: Weight of evidence, drifted and strongest features first
woe.note: >-
  The figures are for {sample}. The WoE is above 0 where a bin is safer than average. In a bin with no
  {positives} or no {negatives} (*), half a case is added to each. A very small bin is merged with another.
woe.unscored: Where fewer than {min_group} {borrowers} in a bin have no score, they are left out of its {rate} and WoE.
drifted: "{name:column} (has drifted)"
head.bin: Bin
head.share: Share of {cases}
head.rate: "{Rate}"
head.woe: WoE

# The names of bins, here and in the section on stability.
bin.any_any: any value
bin.any_to: up to {high}
bin.any_under: under {high}
bin.from_any: "{low} and over"
bin.from_to: from {low}, up to {high}
bin.from_under: from {low}, under {high}
bin.over_any: over {low}
bin.over_to: over {low}, up to {high}
bin.over_under: over {low}, under {high}
bin.between: "{low} to {high}"  # on a chart
bin.one_value: "{low:level}"
bin.level: "{level:level}"
bin.missing: (missing)
bin.code: "(missing: code {level})"
bin.unseen: (unseen)
bin.no_bin: (in no bin)
bin.stray: (not a number)
with_small_groups: "{bin} + small groups"
with_others: "{bin} +"  # on a chart
starred: "{bin} *"

# The metrics.
label.csi: CSI
definition.csi: "The characteristic stability index: the PSI of a feature’s values."
label.csi_critical: Critical value
label.csi_p: CSI p
label.information_value: IV
definition.information_value: >-
  The information value: the sum over a feature’s bins of (share of {negatives} − share of {positives}) × WoE.
  The weight of evidence (WoE) is ln(share of {negatives} / share of {positives}).
