title: Data quality

# The conclusion, if there is no finding.
lead.sound: No fault of data quality was found in the {total:columns} examined.
lead.only_unscored: Apart from the {cases} that have no score, no fault of data quality was found in the {total:columns} examined.
lead.only_remarks: Some values are missing or unusual in the {total:columns} examined, but they raise no finding here.

# The findings.
finding.missing_values_rose: Feature {column:quoted column} is missing for {share} of the {cases} in {later:sample}, against {earlier} in {baseline:sample}.
finding.values_not_numbers: Feature {column:quoted column} is not a number for {share} of the {cases} in {later:sample}.
finding.levels_unseen: For {share} of the {cases} in {later:sample}, feature {column:quoted column} has a level that {baseline:sample} never had.
finding.values_out_of_range: For {share} of the {cases} in {later:sample}, feature {column:quoted column} lies outside its range in {baseline:sample}.
finding.feature_constant: Feature {column:quoted column} has the same value throughout {later:sample}.
also:
  one: Feature {columns:quoted column} has the same fault.
  other: Features {columns:4 quoted column} have the same fault.
copied: In {later:sample}, {rows} rows are copies of others in all {total} columns compared, which is too many for chance.
copied_doubt: If they were loaded twice, the intervals are too narrow and the figures may be biased.
dependent: In {later:sample}, features {columns:quoted column} are exactly dependent, so their effects cannot be told apart.
collinear:
  one: In {later:sample}, feature {columns:quoted column} is collinear with the others, with a VIF of {vif} against the customary limit of {limit}.
  other: In {later:sample}, features {columns:4 quoted column} are collinear, with VIFs of up to {vif} against the customary limit of {limit}.
order.rose: >-
  Risk rose with {column:quoted column} in {baseline:sample}, but runs against that order in {later:sample}: the {rate} is
  {lower_rate:percent} in bin “{lower}” and only {upper_rate:percent} in bin “{upper}”.
order.fell: >-
  Risk fell with {column:quoted column} in {baseline:sample}, but runs against that order in {later:sample}: the {rate} is
  {upper_rate:percent} in bin “{upper}” and only {lower_rate:percent} in bin “{lower}”.

# What was examined and gave no finding.
repeated_keys:
  one: One row repeats the {columns:quoted column} of another, and is taken to be a further row of the same borrower.
  other: "In all, {count} rows repeat the {columns:quoted column} of others, and are taken to be further rows of the same {borrowers}."
no_copies: No row is a copy of another in the columns in use.
copies:
  one: In the columns in use, 1 row is a copy of another.
  other: In the columns in use, {count} rows are copies of others, which may be coincidence.
highest_vif: The highest VIF is {vif}, for {column:quoted column}, and the customary limit is {limit}.
in_order:
  one: No reversal of risk was found in the one feature that has a trend in the baseline.
  other: No reversal of risk was found in the {count} features that have a trend in the baseline.
in_engine: "Copied rows, collinearity, and the ranges, outliers and commonest values of numbers: these need the rows, which stayed in the engine."

# The tables.
remarks.title: Missing and unusual values
largest: These are {most} of {total} entries, those with a finding first and then the largest.
head.column: Column
head.sample: Sample
head.values: Values
head.share: Share of {cases}
head.baseline: In the baseline
head.rate: Their {rate}
full.title: Data quality by column
full.note: >-
  The shares are of all the {cases} in a sample, including any that are immature. Missing values include the special codes.
  A figure is n/a where it is undefined or would reveal too few {borrowers}.
code: of which code {code}
duplicates.title: Duplicates
duplicates.note: Each copy after the first is counted.
duplicates.key: The key is {columns:quoted column}.
duplicates.compared: Only the columns in use are read, so rows were compared on {columns:30 quoted column}.

label.missing_rate: Missing
label.special_code_rate: Special code
label.not_a_number_rate: Not a number
label.unseen_rate: Unseen level
label.out_of_range_rate: Out of range
definition.out_of_range_rate: The share of {cases} whose value is below the baseline’s lowest or above its highest.
label.outlier_rate: Outliers
definition.outlier_rate: The share of {cases} over three interquartile ranges beyond a quartile of the baseline, or of the sample itself if there is no other.
label.commonest_share: Commonest value
label.missing_default_rate: "{Rate} if missing"
label.vif: VIF
definition.vif: >-
  The variance inflation factor: 1 / (1 − R²) for a feature’s regression on the others, with the values as they are in the
  data. A feature of labels has the generalised VIF, on the same scale.
label.risk_reversal_p: Risk out of order p
label.duplicate_keys: Duplicate keys
label.duplicate_rows: Duplicate rows
