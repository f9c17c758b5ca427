"""evidently's report on the same job, in its own Python: evidently_side.py DATA OUT.html

Only its legacy interface has a lift chart. Prints the test AUC.
"""

import os
import sys

os.environ["DO_NOT_TRACK"] = "1"

import pandas as pd
from evidently.legacy import metrics
from evidently.legacy.pipeline.column_mapping import ColumnMapping
from evidently.legacy.report import Report

loans = pd.read_csv(sys.argv[1], usecols=["sample", "default", "pd"], index_col="sample")
at_the_cutoff = [metrics.ClassificationQualityMetric, metrics.ClassificationConfusionMatrix]
curves = [
    metrics.ClassificationRocCurve,
    metrics.ClassificationPRCurve,
    metrics.ClassificationLiftCurve,
]
parts = [each(probas_threshold=0.1) for each in at_the_cutoff] + [each() for each in curves]
report = Report([*parts, metrics.ColumnDriftMetric("pd", stattest="psi")])
report.run(
    current_data=loans.loc["test"].reset_index(drop=True),
    reference_data=loans.loc["train"].reset_index(drop=True),
    column_mapping=ColumnMapping(target="default", prediction="pd", pos_label=1),
)
report.save_html(sys.argv[2])
print(parts[0].get_result().current.roc_auc)
