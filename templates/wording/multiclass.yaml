predictions: probabilities
paired_test: The test is a paired test of the Hand-Till AUC.
