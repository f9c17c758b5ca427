title: Recalibration

# The proposal in one sentence, which page one also has. Each ends with its `effect`.
move.raise_grade: Raising the PD of grade {name} from {before:percent} to {after:percent} {effect}.
move.lower_grade: Lowering the PD of grade {name} from {before:percent} to {after:percent} {effect}.
reset.grades: Resetting the PDs of grades {grades:4} to their observed rates {effect}.
move.raise_all: Raising every PD, from a mean of {before:percent} to {after:percent}, {effect}.
move.lower_all: Lowering every PD, from a mean of {before:percent} to {after:percent}, {effect}.
refit.platt: Refitting the level and the slope of the PDs {effect}.
refit.isotonic: Replacing the PDs with observed rates, kept in rising order, {effect}.
effect.closes: would close the gap
effect.narrows: would narrow the gap
but_out_of_order: "{effect}, but put the grades out of order"
expected.alone: Expected {positives} would go from {before} to {after}.
expected.current: In {dataset:sample}, expected {positives} would go from {before} to {after}.
expected.immature: Among the {cases} that have no outcome yet, expected {positives} would go from {before} to {after}.

# In place of a proposal.
none_holds.over_time: >-
  No recalibration is proposed, because none that was fitted to the earlier {cases} held on the later ones. Find out
  whether the gap is changing over time before the PDs are moved.
none_holds.in_folds: No recalibration is proposed, because none held on {cases} that it was not fitted to.
obstacle.immature: "Recalibration: none is proposed, because the latest outcomes look unfinished."
obstacle.training: "Recalibration: none is proposed, because {the_model} was developed on these same {cases}."
obstacle.too_few: "Recalibration: none is proposed, because it needs at least {fewest} independent {positives} and as many {negatives}."
obstacle.unit: "Recalibration: none is proposed, because the PDs are so far off that their unit or their column should be checked first."
obstacle.ranking: "Recalibration: none is proposed, because the {rate} does not rise with the PD, and no recalibration can mend that."

# The chart of the methods that were tried. Its note opens with one of the `held_out` or `folds_of` sentences.
trials.title: Gain from each recalibration, out of sample
trials.x: Log loss saved
trials.level: Present PDs
trials.proposed: Proposed
trials.fails: "{method} (does not hold)"
trials.note: "{held_out} The simplest that holds, and that no other clearly beats, is the one to propose. The bars are 95% intervals."
held_out.sample: Each was fitted to {sample}, and holds if it mends most of the gap in {later:sample}.
held_out.periods: Each was fitted to the {cases} up to {last}, and holds if it mends most of the gap in the later ones.
folds_of.cases: Each was cross-validated on {folds} folds, and holds if it lowers the log loss.
folds_of.borrowers: Each was cross-validated on {folds} folds of whole {borrowers}, and holds if it lowers the log loss.
method.shift: Shift every PD
method.grades: Move the failing grades
method.platt: Refit level and slope
method.isotonic: Observed rates, in order

table.title: Proposed PDs
table.others: The other grades keep their PDs.
table.all: All {cases}
head.grade: Grade
head.band: PD band, safest first
head.rate: "{Rate}"
head.pd: Present PD
head.new_pd: Proposed PD
head.expected: Expected {positives}, present
head.new_expected: Expected {positives}, proposed

# The closing paragraph.
formula.shift: The proposal multiplies the odds of every PD by {factor:ratio}, a shift of {a:coefficient} in the log-odds.
formula.platt: The proposed log-odds are {a:coefficient} + {b:coefficient} × the present ones.
one_pd_a_band: All the {cases} in a grade or in a band of the gains table get one PD, so their order within it is lost.
evidence.later: >-
  Fitted to the earlier {cases} alone, this method took observed / expected on the later ones from {before:ratio} to
  {after:ratio}.
evidence.folds: It could not be tested on later {cases}, so nothing here shows that it will hold next year.
evidence.weak: Its gain out of sample is too small to rule out chance.
still_off.grades:
  one: The PD of grade {names} would still be off.
  other: The PDs of grades {names} would still be off.
still_off.bands:
  one: The PDs in band {names} would still be off.
  other: The PDs in bands {names} would still be off.
out_of_order: The PD of grade {safer} would no longer be below that of grade {riskier}, so review what places {cases} in them.
other_cause: Most of the gap lies in one segment or period, so this would leave the PDs wrong both there and elsewhere.
floor: A PD of 0 is first raised to {floor:percent}.
master_scale: The {cases} keep their present grades here, though the master scale may regrade some at their new PDs.
limits: Recalibration cannot mend a weak ranking. This is a proposal, and it changes no check in this report.

label.recalibration_shift: Recalibration shift
label.proposed_pd: Proposed PD

# The remedy on page one, where every recalibration was tried in vain.
no_remedy: Find the cause before changing the PDs, as no recalibration worked on other {cases} than it was fitted to.
cause_first: Deal first with the segment or period that accounts for the overall gap, and then test again.
