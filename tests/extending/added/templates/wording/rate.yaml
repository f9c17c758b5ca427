label.mean_realised: Mean realised rate
label.mae: MAE
paired_test: The test is on each case’s difference in absolute error.
label.mean_guess: Mean guess
label.observed_over_expected: Realised / guessed
label.too_low_p: p-value
type_of_model: supplied guess
predictions: guesses
outcome: The realised rate is in column {column:quoted column}.
