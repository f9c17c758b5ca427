# What is usually done about a concern, by its code. A remedy that is worked out from the data, such
# as a recalibration, is in the file of its analysis, and takes the place of the one here.
ranking_reversed: Check the direction of the score and the positive label before anything else.
ranking_like_chance: Redevelop the model. Recalibration cannot mend ranking.
weak_strata: Add inputs that tell these {cases} apart, or limit the model’s use there. Recalibration cannot mend ranking.
weak_segment: Find what sets these {cases} apart, and add it to the model. Until then, limit the model’s use there.
weak_periods: Find out what changed in the data, in lending or in the economy at that time.
gini_fell: Review the model’s inputs and weights. Recalibration cannot mend ranking.
grades_inverted: Merge those grades, or review what places {cases} in them.
challenger_better: Study what the challenger captures, and consider replacing the model.
feature_drifted: Confirm that its source and definition are unchanged. If so, the book itself has moved.
expected_loss_too_low: Re-estimate the factor that makes up most of the gap, and review the provisions that rest on it.
expected_loss_too_low_in_groups: Re-estimate the factor that makes up most of the gap there.
score_shifted: Confirm that the inputs’ sources are unchanged, and review any cutoff that was set on the earlier book.
pd_bands_off: Refit the curve from score to PD, or look for an input that the model lacks.
reference_approved_less: Find the inputs that cause the gap, and look for a less adverse model at the same approval rate.
group_approved_less: Find the inputs that cause the gap, and look for a less adverse model at the same approval rate.
production_score_differs: Correct production or the table, whichever is not the approved model, and review the decisions made.
values_in_no_bin: Give those values a bin, and find out how production scores them.
lifetime_pd_too_low: Recalibrate the curves at those horizons, and until then hold an overlay on the provisions that rest on them.
lifetime_pd_too_high: Confirm that the margin is intended. If it is not, recalibrate the curves at those horizons.
lifetime_pd_too_low_in_grades: Refit those grades’ curves, and check how their risk changes with age.
lifetime_pd_too_low_in_vintages: Find out what changed in lending at that time, and adjust those vintages’ curves.
lifetime_pd_too_low_in_cohorts: Find out what changed in the book or the economy after those dates, and whether the curves allow for it.
lifetime_pd_too_low_in_strata: Give those segments their own curves, or add the input that sets them apart.
group_risk_overstated: Review the inputs that overstate the group’s risk.
estimate_too_low: Recalibrate the {predictions}, and until then hold a margin of conservatism on them.
estimate_too_low_in_strata: Give those segments their own estimates, or add the input that sets them apart.
estimate_too_low_in_periods: Find out what changed at that time, and whether the estimates allow for a downturn.
gauc_fell: Review the model’s inputs and weights. Recalibration cannot mend ranking.
fully_drawn_ead_too_low: Add an allowance for interest, fees and drawings over the limit.
pd_too_low_in_strata: Raise the PDs there, or make the column an input of the model.
pd_too_low_in_periods: Find out what changed in the data, in lending or in the economy at that time.
