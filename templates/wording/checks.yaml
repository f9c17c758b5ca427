title: Checks
none: "Limits: the config sets no checks, so there is no verdict."

# Page one opens with the count of checks, and so does the section.
tally.all:
  one: The only check is {status}.
  other: All {count} checks are {status}.
tally.both: Both checks are {status}.
tally.mixed: Of {total} checks against limits, {parts}.
tally.part:
  one: 1 is {status}
  other: "{count} are {status}"

# Page one's lines. `quoted` follows a finding that has just given the figure.
passed.clearly: "{Name} passes its check, which turns {colour} {limits}."
passed.narrowly: "{Name} passes its check, which turns {colour} {limits}, but the pass is not statistically certain."
quoted.below: "{Name} is below the {colour} limit of {limit}."
quoted.above: "{Name} is above the {colour} limit of {limit}."
breach.below: "{Name} is {value}, below the {colour} limit of {limit}."
breach.above: "{Name} is {value}, above the {colour} limit of {limit}."
line.uncertain: Its interval includes that limit, so the breach is not certain.
line.since: "{Status} since {day}."
line.undefined: "{Name} cannot be assessed ({reason})."
line.not_assessed: "{Name} is {figure}, but {reason}."
line.several: "{count} checks cannot be assessed ({reason}): {names}."
# A test of the PD gives the rates first. line.pd is the {name} there, and a p_value entry that of the breach.
line.rates: "{Name} is {pd}, against {observed} observed."
line.pd: the mean PD
p_value.jeffreys_p: the Jeffreys p-value
p_value.binomial_p: the binomial p-value
p_value.correlated_binomial_p: the correlated binomial p-value
p_value.z_test_p: the z-test’s p-value

# Page one has no glossary, so its lines explain these metrics.
gloss.gini: "{name} (ranking power)"
gloss.auc: "{name} (ranking power)"
gloss.ks: "{name} (ranking power)"
gloss.hosmer_lemeshow_p: "{name} (a test of the PDs)"
gloss.spiegelhalter_p: "{name} (a test of the PDs)"
gloss.normal_test_p: "{name} (a test of the PDs over the years)"
gloss.gauc: "{name} (ranking power)"
gloss.t_test_p: the p-value of the t-test
gloss.psi: "{name} (shift in scores since the baseline)"
gloss.csi: "{name} (shift since the baseline)"

# A figure's name starts with its metric. "Former" means that only an earlier run has it.
metric: "{metric:metric}"
former_metric: "{metric}"
of_one_class.auc: AUC
of_one_class.observed_over_expected: Observed / expected
of_one_class.level_p: Two-sided p-value
# Each of these that applies then extends the name, in this order.
name.model: "{name} of model {value:quoted}"
name.versus: "{name} against {value:quoted}"
name.label: "{name} for {value}"
name.feature: "{name} for {value:column}"
name.stratum: "{name} for {column:column} {value:level}"
name.every_group: "{name} by {column:column}"
name.grade: "{name} for grade {value}"
name.period: "{name} in {value}"
name.undated: "{name} for {cases} with no date"
name.cutoff: "{name} at cutoff {value}"
name.sample: "{name} on {value:sample}"
name.training_sample: "{name} on {value:sample} (training figures)"
name.former_sample: "{name} on sample {value:quoted dataset}"

# The table of checks.
table.title: Checks, worst first
table.not_green: Checks that are not green
table.note: >-
  The limits were set for this validation. Each is applied to the unrounded figure, and a figure that equals
  a limit passes. Where a limit is inside the interval, another sample could well give a different status.
head.status: Status
head.figure: Figure
head.value: Value
head.amber: Amber
head.red: Red
head.remark: Remark
bounds.below: below {low}
bounds.above: above {high}
bounds.outside: outside {low} to {high}
remark.since: "{status} since {day}"
remark.limit_inside:
  one: the {colours} limit is inside the interval
  other: the {colours} limits are inside the interval
