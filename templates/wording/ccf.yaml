quantity: CCF
predictions: estimated CCFs
type_of_model: supplied estimate of CCF
paired_test: The test is paired, and its standard error is found by the delta method.
