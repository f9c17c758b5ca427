title: Open workouts

# The conclusion and the findings.
none: No workout is still open.
how_many: The workout is still open for {size:cases}, or {share} of all.
with_exposure: The workout is still open for {size:cases}, or {share} of all, which hold {exposure} of the exposure.
unrepresentative: Quick workouts tend to lose less, so the closed ones may flatter the estimates.
worst_case: >-
  If the open workouts recover nothing more, the mean LGD of all {cases} will be {worst}, against {estimated} estimated.
not_named: "Open workouts: none was identified, so every realised LGD is taken as final."
no_date: "Open workouts by year of default: no date was given."

# The section's text.
left_out: Every test rests on the closed workouts alone.
before_split: These figures are for the whole dataset, before it was split.
age: The open ones have been in default for {months} months on average.
break_even: If they end with a mean {quantity} above {mean}, the estimates will have been too low for all {cases} together.
past_saving: Even if they all end at zero, the estimates will have been too low for all {cases} together.
nothing_so_far: Recovering nothing more is taken to mean an LGD of 100%.
all_lost: >-
  Recovering nothing more is taken to mean the LGD recorded so far, or 100% where none is. If every open workout
  ended at 100%, the mean LGD would be {lost}.

chart.title: Workouts by year of default
chart.note: The more of a year’s workouts are open, the less its closed ones say about it.
table.title: Open workouts by year of default
table.note: The year is that of column {column:quoted column}.
head.year: Year of default
head.closed: Closed
head.open: Open

label.open_workouts: Open workouts
label.open_share: Share open
label.open_share_weighted: Share of exposure open
label.open_months: Mean months in default of open workouts
label.mean_estimated_with_open: Mean estimated {quantity}, with open workouts
label.open_break_even: Break-even {quantity} of open workouts
label.mean_if_no_more_recovered: Mean LGD if nothing more is recovered
label.mean_if_open_all_lost: Mean LGD if open workouts lose everything
