"""The limits of the evaluation that the report's sentences also need."""

FEWEST_COMPARED = 20  # of each class in a stratum. With fewer, an AUC's variance is too rough
LEAKING_AUC = 0.97  # a column that ranks this well alone has most likely seen the outcome
FEWEST_FOR_A_LEAK = 10  # of each class
