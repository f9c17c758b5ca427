quantity: LGD
predictions: estimated LGDs
type_of_model: supplied estimate of LGD
paired_test: The test is paired, and its standard error is found by the delta method.
