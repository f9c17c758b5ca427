title: Expected loss

# The conclusion.
amounts: "The realised loss is {currency}{realised} against {currency}{expected} expected, a ratio of {ratio:interval}."
provisional_amounts: >-
  The provisional loss is {currency}{realised} against {currency}{expected} expected, a ratio of {ratio:interval}.
not_compared: The realised loss cannot be set against the expected loss ({reason}).
level.too_low: The expected loss is too low.
level.slightly_low: The expected loss is slightly too low, by an estimated margin of under a tenth.
level.borderline: The evidence that the expected loss is too low is borderline (t-test p-value {p}).
level.not_too_low: The expected loss is not shown to be too low (t-test p-value {p}).
level.few_defaults: There are too few {positives} to conclude, as the t-test needs at least {fewest}.
level.unsettled: No conclusion can be drawn until more of the workouts have closed.
level.incomplete: No conclusion can be drawn while so many estimates are missing.
level.swamped: No conclusion can be drawn until the extreme values have been checked.
level.immature: No conclusion can be drawn, because the latest outcomes look unfinished.
too_high: The expected loss is higher than the realised, as it is meant to be if the estimates carry a margin or assume a downturn.
largest.default_effect: The largest part of the gap comes from {positives}.
largest.ead_effect: The largest part of the gap comes from EAD.
largest.lgd_effect: The largest part of the gap comes from LGD.
largest.varies: The factor that makes up most of the gap differs among them, as the annex shows.
pds_too_low_in_each: The PDs are too low in each of these groups.
economy: The number of {positives} is within what the asset correlation allows (p-value {p}), which the t-test ignores.
of_a_challenger: The model under validation has no PD, so this section is about model “{model}”.

# The other findings.
groups_too_low: "The expected loss is too low in part of the sample: realised over expected loss is {places:4}."
group.grade: "{ratio:interval} in grade {group}"
group.period: "{ratio:interval} in {group}"
group.undated: "{ratio:interval} for {cases} with no date"
group.stratum: "{ratio:interval} where {column:column} is {group:level}"
offset.ead_effect: "The EAD estimates are too low, and add {currency}{effect:interval} to the loss."
offset.lgd_effect: "The LGD estimates are too low, and add {currency}{effect:interval} to the loss."
open: >-
  The loss is provisional: the realised LGD or EAD is missing for {count:positives}, and the estimate stands in
  for it.
without_recovery: If the open workouts recover nothing, the loss will be {currency}{loss}.
unestimated: Both the expected and the realised loss leave out {count:cases} with no estimate of LGD or EAD.
incomplete: That is over a twentieth of the {positives} or of the {negatives}, so the comparison may mislead.
without_default: >-
  A realised loss is recorded for {count:cases} that the target counts among the {negatives}, and it is left out.
  Check that the losses and the target cover the same window.
swamped: >-
  The loss of one or a few {positives} is far outside their estimated EAD, and decides the total and the t-test. Check
  their realised LGD and EAD.
odd_lgds: >-
  The realised LGD is above 200% or below −200% for {count:positives}, and is used as given. Check that it is not
  a percentage or a code for a missing value.

step.default_effect: "{Positives}"
step.ead_effect: EAD
step.lgd_effect: LGD
step.gap: Whole gap
waterfall.title: Where the gap to the expected loss comes from
waterfall.note: "{subject} Each bar starts where the one before it ends. A rising bar adds to the loss."
waterfall.x: Source of the gap
waterfall.y: Realised − expected
waterfall.y_in: Realised − expected ({currency})

by.grade: grade
by.period: "{period}"
ratios.title: Realised over expected loss by {name}
ratios.note: "{subject} The bars are 95% intervals."
ratios.no_bar: A point with no bar rests on too few {positives} to have one.
ratios.even: As expected
ratios.too_low: Expected loss too low

bridge.title: From expected to realised loss
bridge.step: Step
bridge.amount: Amount
bridge.note: >-
  Realised values replace the estimates in this order: {positives}, then EAD, then LGD. Another order would split
  the same gap differently. The intervals take the expected loss as given.

all.title: Expected loss by model and sample

table.title: Expected and realised loss by {name}
table.group: "{Name}"
table.too_low: too low
table.note: The result allows for testing {count} groups together at the {level:.0%} level.
table.withheld: A further group may be withheld, so that a small one cannot be found from the total.

label.expected_loss: Expected loss
definition.expected_loss: The sum of PD × LGD × EAD, as estimated, over all {cases}.
label.realised_loss: Realised loss
definition.realised_loss: The sum of realised LGD × EAD over the {positives}. An open workout is held at its estimates.
label.loss_ratio: Realised / expected loss
label.default_effect: Default effect
definition.default_effect: The estimated LGD × EAD of the {positives}, less the expected loss.
label.ead_effect: EAD effect
definition.ead_effect: What the realised EADs of the {positives} then add, at the estimated LGDs.
label.lgd_effect: LGD effect
definition.lgd_effect: What the realised LGDs of the {positives} then add, at the realised EADs.
label.loss_t_test_p: Loss t-test p
definition.loss_t_test_p: The paired t-test of each {case}’s loss against its expected loss. It is small if the expected loss is too low.
label.loss_without_recovery: Loss if open workouts recover nothing
