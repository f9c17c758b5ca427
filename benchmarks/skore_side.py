"""skore's report on the same job. Run with skore's own Python: skore_side.py DATA OUT.html

skore takes an estimator and makes no page of charts, so the PD is dressed as one, and its table
and six figures are strung together. Prints the test AUC, for the two sides to be compared.
"""

import sys
from base64 import b64encode
from io import BytesIO
from pathlib import Path

import matplotlib
import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from skore import EstimatorReport

matplotlib.use("agg")


class ColumnAsModel(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes_ = np.arange(2)
        return self

    def predict_proba(self, X):
        return np.c_[1 - X["pd"], X["pd"]]

    def predict(self, X):
        return X["pd"].ge(0.1).to_numpy(int)


loans = pd.read_csv(sys.argv[1], usecols=["sample", "default", "pd"])
samples = {}
for name, part in loans.groupby("sample"):
    samples |= {f"X_{name}": part[["pd"]], f"y_{name}": part["default"]}
report = EstimatorReport(ColumnAsModel(), pos_label=1, **samples)
metrics = report.metrics

page = metrics.summarize(data_source="both").frame().to_html()
displays = [metrics.roc(data_source="both"), metrics.precision_recall(data_source="both")]
displays += [metrics.confusion_matrix(data_source=name) for name in ("train", "test")]
displays += [
    report.inspection.calibration_curve(data_source=n, n_bins=10) for n in ("train", "test")
]
for display in displays:
    image = BytesIO()
    display.plot().savefig(image, bbox_inches="tight")
    page += f'<img src="data:image/png;base64,{b64encode(image.getvalue()).decode()}">'
Path(sys.argv[2]).write_text(page, encoding="utf-8")
print(metrics.roc_auc(data_source="test"))
