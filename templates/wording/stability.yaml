title: Stability

# The finding on the scores. `scores` is one of the first three entries.
binned.scores: scores
binned.estimates: "{predictions}"
binned.grades: grades
psi.not_tested: The PSI of the {scores} between {baseline:sample} and {later:sample} could not be computed.
psi.too_few_cases: There are too few {cases} to show whether the {scores} have shifted from {baseline:sample} to {later:sample} (PSI {psi}).
psi.within_chance: From {baseline:sample} to {later:sample}, the {scores} show no significant shift (PSI {psi}).
psi.small: From {baseline:sample} to {later:sample}, the {scores} have shifted only slightly (PSI {psi}).
psi.moderate: From {baseline:sample} to {later:sample}, the {scores} have shifted moderately (PSI {psi}).
psi.large: From {baseline:sample} to {later:sample}, the {scores} have shifted substantially (PSI {psi}).

# The finding on the latest cohort of snapshots. `against` is one of the first two entries.
young.mature: the mature cohorts
young.baseline: "{baseline:sample}"
young.not_tested: The PSI of the {scores} between {against} and the latest {period}, {cohort}, could not be computed.
young.too_few_cases: There are too few {cases} to show whether the {scores} have shifted from {against} to the latest {period}, {cohort} (PSI {psi}).
young.within_chance: From {against} to the latest {period}, {cohort}, the {scores} show no significant shift (PSI {psi}).
young.small: From {against} to the latest {period}, {cohort}, the {scores} have shifted only slightly (PSI {psi}).
young.moderate: From {against} to the latest {period}, {cohort}, the {scores} have shifted moderately (PSI {psi}).
young.large: From {against} to the latest {period}, {cohort}, the {scores} have shifted substantially (PSI {psi}).
young.note: The latest {period} has no outcomes yet. The section on performance over time charts the PSI by {period}.
young.no_baseline: "Stability since development: it needs a development sample."

# The finding on the features. `bin` is the one whose share grew the most.
drifted.range: >-
  Feature {feature:quoted column} has drifted: it is {bin} for {share:.1%} of {cases} in {later:sample}, against
  {baseline_share:.1%} in {baseline:sample} (CSI {csi}).
drifted.level: >-
  Feature {feature:quoted column} has drifted: “{bin}” accounts for {share:.1%} of {cases} in {later:sample}, against
  {baseline_share:.1%} in {baseline:sample} (CSI {csi}).
also_drifted:
  one: Feature {features:quoted column} has also drifted.
  other: Features {features:3 quoted column} have also drifted.
no_feature_drifted: No feature has a CSI that is both significant and at least {limit:typed}.

# The finding on the Gini. One of the first two entries is followed by a conclusion.
against_baseline: The Gini is {gini} on {sample}, against {earlier} on {baseline:sample}.
against_initial: The AUC is {auc} on {sample}, against a stated initial AUC of {initial:typed}.
gini.fell: The drop in Gini, {drop:interval}, is significant.
gini.rose: The rise is statistically significant.
gini.within_chance: The change is not significant.
gini.not_tested: The change could not be tested.
fell_on_grades: On the grades, where the Gini is {gini}, the ECB’s test does find a drop (p-value {p}).

# Listed under "Not tested".
no_baseline: "Stability: it needs a development sample, and a later sample to compare with it."
no_features: "Stability of the features: the config lists none for {the_model}."

# On page one, where there are no outcomes.
area: "The PSI of the {scores} is {psi} ({size})."
key: The PSI and CSI measure the shift in the scores and in a feature; 0.1 is a moderate shift and 0.25 a large one.

# The table of tests.
tests.title: Tests of stability
tests.csi: CSI of {feature:column}
tests.note: "{The_model}."
tests.baseline: The baseline is {baseline:sample}. By convention, an index of {moderate:typed} is a moderate shift and {large:typed} a large one.
tests.features: Only features that have drifted are listed, up to {most} for each sample.
head.sample: Sample
head.figure: Figure
head.value: Value
head.found: Result
found.not_tested: Not tested
found.too_few_cases: Too few {cases} to tell
found.within_chance: No significant shift
found.small: A small shift
found.moderate: A moderate shift
found.large: A large shift
found.gini_fell: The Gini has fallen
found.gini_rose: The Gini has risen
found.gini_within_chance: No significant change
found.gini_not_tested: Not tested
found.auc_fell: The AUC is below the initial AUC
found.auc_held: No significant fall

# The table of samples, with each note that applies.
summary: Change from the baseline
note.baseline: The baseline is {baseline:sample}.
note.psi: >-
  By convention, a PSI of {moderate:typed} is a moderate shift and {large:typed} a large one. With no real
  shift, the PSI exceeds the critical value 5% of the time.
note.initial_auc: For a model that states its initial AUC, the Gini drop is measured from that.
note.ecb_test: >-
  The last column is the ECB’s test for a fall from the initial AUC, which it treats as exact. That is the AUC
  on the baseline, unless the model states its own.
note.master_scale: For a model with a master scale, that test uses the grades in place of the PDs.

# The charts.
title.scores: Shift in the scores
title.estimates: Shift in the {predictions}
title.grades: Shift in the grades
feature_title: "The feature that shifted most: {feature:column}"
axis.scores: "{Score}"
axis.estimates: "{Score}"
axis.grades: Grade
numbered_axis: "{name}: number of the bin"
chart.y: Share of {cases}
chart.baseline: baseline
chart.note: The share of {later:sample} in each of the baseline’s bins.
chart.note_on_largest: The share of {later:sample} in the {most} bins that shifted most.
rounded: The samples were saved at different precisions, so they are compared at the coarsest.

# The table of score bins. Its note is `score` or `grade`, and then `half_a_case` or `floor`.
bins.title: PSI by bin
bins.score: >-
  The bins are fixed on the baseline, and the outer ones are open-ended. Missing and unseen values have bins
  of their own.
bins.grade: Each grade is a bin.
bins.half_a_case: A bin that is empty in one sample (*) is given half a case in that sample.
bins.floor: A bin that is empty in one sample (*) is given a share of {floor:typed} in that sample.
head.grades: Grade
head.scores: Score, safest first
head.estimates: "{Predictions}, lowest first"
head.baseline: Baseline
head.later: "{Name}"
head.contribution: Contribution to PSI

# The table of features.
features.title:
  one: Shift in each feature in {later:sample}
  other: Shift in each feature
features.sample: "{Sample}"
features.note:
  one: With no real shift, the CSI exceeds the critical value 5% of the time.
  other: >-
    The largest CSI comes first. The critical value is that of a single test at the 5% level. Because {count}
    features are tested, the last column counts a shift as significant only at 5% divided by {count}.
head.feature: Feature
head.csi: CSI
head.critical: Critical value
head.size: Shift
size.not_tested: not tested
size.too_few_cases: too few {cases}
size.within_chance: not significant
size.small: small
size.moderate: moderate
size.large: large

# The metrics.
label.psi: PSI
definition.psi: >-
  The population stability index of the scores or grades: the sum over bins of (share − baseline share) ×
  ln(share / baseline share). With no real shift, it exceeds the critical value 5% of the time.
label.psi_critical: Critical value
label.psi_p: PSI p
label.gini_drop: Gini drop
definition.gini_drop: The Gini of the baseline minus that of this sample.
label.gini_drop_p: p-value of Gini drop
definition.gini_drop_p: The p-value of a one-sided test for a drop in Gini, which allows for sampling error in both samples.
label.initial_auc_p: p-value of ECB AUC test
definition.initial_auc_p: >-
  The p-value of the ECB’s test of a sample’s AUC against the initial AUC, which is the one that the model
  states or else the baseline’s. It treats the initial AUC as exact, and uses the grades where there is a
  master scale.
label.ungraded_auc_p: p-value of ECB AUC test, on the PDs
label.concentration_p: Concentration p
