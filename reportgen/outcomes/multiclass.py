"""Three classes or more, in no order."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.config.fields import label_key
from reportgen.config.models import Boosting, Fitted, Generative, Knn, Probability
from reportgen.config.rules import settings_in_use, two_class_settings
from reportgen.config.schema import Config
from reportgen.data.outcomes import read_class_labels
from reportgen.errors import InputError, Key, quoted
from reportgen.evaluation.comparison import Comparison
from reportgen.evaluation.outcome_kind import OutcomeKind
from reportgen.evaluation.subjects import Subject
from reportgen.models.supplied import supplied_scores
from reportgen.stats import multiclass
from reportgen.stats.confusion import Confusion, confusion
from reportgen.stats.influence import Linearised
from reportgen.stats.tally import Tally, tally
from reportgen.stats.types import Bools, Floats, Ints


class Classification(Subject):
    """Each row is predicted to be its likeliest class, or the first listed of several that tie."""

    @cached_property
    def class_sizes(self) -> Floats:
        return self.design.class_sizes(self.outcome, self.scores.risk.shape[1])

    @cached_property
    def predicted(self) -> Ints:
        predicted: Ints = self.scores.risk.argmax(axis=1)
        return predicted

    @cached_property
    def against_the_rest(self) -> list["OneClass"]:
        return [OneClass(self, k) for k in range(self.scores.risk.shape[1])]

    @cached_property
    def linearised_performance(self) -> Linearised:
        return multiclass.hand_till_auc(self.outcome, self.scores.risk, self.design)

    @property
    def probability_of_truth(self) -> Floats:
        return self.scores.scale.shown(self.scores.risk[np.arange(self.design.rows), self.outcome])

    def table(self, truth: Bools, flagged: Bools) -> Confusion:
        flags = tally(truth, flagged.astype(float), self.design)
        return confusion(flags, int(np.count_nonzero(flags.scores)))


@dataclass(frozen=True, eq=False)
class OneClass:
    """Class `k` against all the others."""

    whole: Classification
    k: int

    @cached_property
    def tally(self) -> Tally:
        whole = self.whole
        return tally(whole.outcome == self.k, whole.scores.risk[:, self.k], whole.design, True)

    @cached_property
    def table(self) -> Confusion:
        return self.whole.table(self.whole.outcome == self.k, self.whole.predicted == self.k)


def _problems(config: Config) -> Iterator[InputError]:
    classes = config.target.classes or []
    for name, model in config.models.items():
        key = ("models", name)
        if model.features and not isinstance(model, Fitted):
            yield InputError("features are watched for two classes only. Remove them.", key)
        if isinstance(model, Probability):
            named, wanted = (sorted(map(label_key, x)) for x in (model.columns or (), classes))
            if named != wanted:
                message = f"this target needs `columns`, with one for each of {quoted(classes)}."
                yield InputError(message, key)
    yield from two_class_settings(config)
    need_one_score: dict[Key, object] = {
        ("bands",): config.bands != Config.model_fields["bands"].default,
        ("columns", "exposure"): config.columns.exposure,
        ("stability",): config.stability.bins or config.stability.floor,
        **{("datasets", n, "role"): d.role == "monitor" for n, d in config.datasets.items()},
    }
    yield from settings_in_use(need_one_score, "this applies to two classes only. Remove it.")


KIND = OutcomeKind(
    key="multiclass",
    describes=lambda target: target.get("classes") is not None,
    problems=_problems,
    reader=read_class_labels,
    models=[Probability, Generative, Knn, Boosting],
    scores=supplied_scores,
    subject=Classification,
    comparison=Comparison("auc", quoted="auc", better="higher", material_gap=0.01, chance=0.5),
    mean_outcome="error_rate",
    on_page_one=["error_rate", "kappa", "auc", "log_loss"],
    by_group=["error_rate", "kappa", "auc"],
    over_time=["error_rate", "kappa", "auc"],
)
