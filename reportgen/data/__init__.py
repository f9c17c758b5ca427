"""From files and DataFrames to samples: the rows to use, with their outcomes and weights."""
