# How a dataset was read. results.json stores these codes, and the data section words them.

# What the file is. Each completes "… was read as".
read_as.text.commas: "{encoding} text, separated by commas"
read_as.text.semicolons: "{encoding} text, separated by semicolons"
read_as.text.tabs: "{encoding} text, separated by tabs"
read_as.text.bars: "{encoding} text, separated by bars"
read_as.text.spaces: "{encoding} text, separated by spaces"
read_as.other_separator: "{encoding} text, separated by “{separator}”"
read_as.sheet: sheet “{sheet}” of a workbook
read_as.parquet: Parquet
read_as.parquet_folder: a folder of {count} Parquet files
read_as.statistical.sas: a SAS data set
read_as.statistical.sas_transport: a SAS transport file
read_as.statistical.stata: a Stata file
read_as.statistical.spss: an SPSS file
read_as.dataframe: a DataFrame
engine: "{name}"

# Where the header is not simply the first row, one of these wraps the above.
read_as.header.line: "{kind}, with the header on line {first}"
read_as.long_header.line: "{kind}, with the header on lines {first} to {last}"
read_as.header.row: "{kind}, with the header in row {first}"
read_as.long_header.row: "{kind}, with the header in rows {first} to {last}"
read_as.no_header: "{kind}, with no header"

# What was unusual about a column. Each completes "… was read with".
column.decimal_commas: decimal commas
column.thousands_separators: thousands separators
column.percentages: percentages
column.day_first: dates, day first
column.month_first: dates, month first
column.year_first: dates, year first
column.zone.named: dates in {zone}
column.zone.of_connection: dates in the connection’s time zone
column.absent_from_a_file: missing values where a file lacks the column

# Why an engine's counts were not enough. Each completes "Rows were fetched for".
fetched_for.fitted_models: fitted models
fetched_for.scorecard: a scorecard
fetched_for.cost_column: costs from a column
fetched_for.split: a split
fetched_for.repeated_borrowers: borrowers with several rows
fetched_for.multiclass: three classes or more
fetched_for_analysis: the {key} analysis

# Why rows were left out. These head the columns of the table of rows read and used.
left_out.empty: Empty
left_out.footer: Footer
left_out.total: Total or subtotal
left_out.outside_filter: Outside the filter
left_out.in_default: Already in default
left_out.no_outcome: No outcome
left_out.excluded_outcome: Excluded outcome
left_out.unweighted: No weight
left_out.zero_weight: Weight of zero
left_out.no_count: No count
left_out.empty_group: Empty group
left_out.immature: Immature
left_out.undated: No date
left_out.no_id: No ID
left_out.unobserved: No later snapshot
left_out.open_workout: Workout still open
left_out.nothing_undrawn: Nothing undrawn
left_out.after_as_of: After the report’s date

# The conditions of a rule. Each completes "a snapshot at which".
labels.is:
  one: "{column:quoted column} is {of:quoted}"
  other: "{column:quoted column} is any of {of:quoted}"
range.is.from: "{column:quoted column} is {start} or more"
range.is.to: "{column:quoted column} is {end} or less"
range.is.between: "{column:quoted column} is from {start} to {end}"
labels.not:
  one: "{column:quoted column} is not {of:quoted}"
  other: "{column:quoted column} is none of {of:quoted}"
range.not.from: "{column:quoted column} is not {start} or more"
range.not.to: "{column:quoted column} is not {end} or less"
range.not.between: "{column:quoted column} is not from {start} to {end}"
