title: Extreme CCFs
fact_name: CCF rule  # on page one

# Page one's fact. Each of {others} is a `fact.mean` entry.
fact: "{Rule}, as in this report, the mean realised CCF is {mean}. It would be {others}."
fact.mean: "{mean} {rule}"

# The rule for outliers. {own}, {other} and {rule} are phrases of amount.yaml.
agree: The t-test gives the same result under each of the usual rules for extreme CCFs.
not_tested: The rules for extreme CCFs could not be compared, as there is no t-test.
turned.fail: >-
  The rule for extreme CCFs decides the t-test. The estimates pass against realised CCFs {own}, as in this report, but
  are too low against those {other}.
turned.pass: >-
  The rule for extreme CCFs decides the t-test. The estimates are too low against realised CCFs {own}, as in this
  report, but pass against those {other}.
own_rule: "{Rule} (this report)"
other_rule: "{Rule}"
chart.title: Mean realised CCF under each rule
chart.note: A small undrawn amount can give an extreme CCF, so the rule moves the mean. The bars are 95% intervals. {subject}
table.title: The t-test under each rule
table.note: "{subject} The result is at the {level:share} level."
table.withheld: A rule’s figures are withheld if they would reveal the CCFs of fewer than {min_group} {borrowers}.
head.rule: Realised CCF
head.raised: Floored
head.lowered: Capped
result.too_low: too low
result.not_too_low: not shown too low
result.not_tested: not tested
quantiles.title: Quantiles of the realised CCF, before any floor or cap
quantiles.note: "{subject} A quantile is one {case}’s own CCF, so it is given as a range that holds at least {min_group} {borrowers}."
quantiles.head: Quantile
quantiles.low: At least
quantiles.high: Under
of_label: "{name} (bounds {value})"

# The accounts with nothing undrawn.
ead.too_low: >-
  For the {size:cases} with nothing undrawn, the estimated EADs are too low: the mean realised EAD is
  {realised:interval}, against {estimated} estimated (t-test p-value {p}).
ead.not_too_low: For the {size:cases} with nothing undrawn, the estimated EADs are not shown to be too low (p-value {p}).
ead.not_tested: The EADs of the {cases} with nothing undrawn could not be tested ({reason}).
ead.assumed: The model names no estimate of their EAD, so it is taken to be the drawn amount.
ead.named: The estimate is that in column {column:quoted column}.
ead.title: The t-test of EAD for {cases} with nothing undrawn
ead.note: "{subject} These {cases} were at or over their limit, so they have no CCF."

label.rule_mean_realised: Mean realised CCF
label.rule_t_test_p: Paired t-test p
label.fully_drawn_n: "{Cases} with nothing undrawn"
label.fully_drawn_mean_realised: Mean realised EAD
label.fully_drawn_mean_estimated: Mean estimated EAD
label.fully_drawn_bias: Bias of EAD
label.fully_drawn_t_test_p: Paired t-test p of EAD
