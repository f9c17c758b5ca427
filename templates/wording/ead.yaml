quantity: EAD
predictions: estimated EADs
type_of_model: supplied estimate of EAD
paired_test: The test is paired, and its standard error is found by the delta method.
