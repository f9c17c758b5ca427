title: Ranking by horizon

lead: The AUC (ranking power) is {figures}.
figure: "{auc:interval} at {at:horizon}"
undefined: "The ranking cannot be measured: {reason}."
concordance: >-
  Over the whole follow-up, the concordance of the PDs at {at:horizon} is {figure:interval}. It changes with the length
  of follow-up, so groups, models and runs are compared on the AUC at {horizon}.

like_chance: At {at:horizon} the AUC is {auc:interval}, which is not significantly better than a random ranking.
reversed: >-
  At {at:horizon} the ranking of {the_model} is reversed: its AUC is {auc:interval}, where a random ranking gives 0.5.
  Check that the right label marks a default, and that the columns hold PDs.
leak: >-
  At {at:horizon} the AUC of {the_model} is {auc}, which is too good to be true of a forecast. Check that its PDs were
  set before the outcomes were known.
behind: At {at:horizon}, {the_model} has a significantly worse AUC than {challenger:model}. The difference is {gap:interval}.

chart.title: AUC at each horizon
chart.note: The bars are 95% intervals. {series_subject}
table: AUC and Brier score by horizon
paired_note: "{series_subject} The difference is the AUC of {the_model} minus the challenger’s, on the {cases} that both score."
method: >-
  At each horizon, the {cases} that have defaulted by then are compared with all the others, including those repaid.
  One that was last seen open before the horizon is left out, and those followed for longer are weighted to stand for it.

of_label: "{name} at {value:horizon}"
label.auc: AUC
definition.auc: >-
  The chance that a {case} that defaults by the horizon has a higher PD at that horizon than one that does not. A random
  ranking gives 0.5.
label.auc_difference: AUC difference
label.auc_difference_p: p-value of the AUC difference
label.brier: Brier score
definition.brier: >-
  The mean squared difference between the PD and the outcome at the horizon, which is 1 for a default and 0 for any other
  {case}, repaid or not. It rises with the default rate, so it compares models and not horizons.
