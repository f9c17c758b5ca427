"""What the tests found, in a form that another program can follow from run to run."""

from typing import Literal

from reportgen.results.figures import Figure, Frozen, Message

Severity = Literal["caution", "concern", "note"]
# In rising order. Issues that put the figures themselves in doubt are cautions, and come first.
Importance = Literal["detail", "result", "notice", "concern", "caution"]
FAULTS: tuple[Importance, ...] = ("notice", "concern", "caution")  # which results.json lists


class Finding(Frozen):
    code: str  # stable from run to run, and from release to release
    severity: Severity
    importance: Importance  # which also orders the notes. A notice is too small or unsure to alarm
    analysis: str
    model: str
    dataset: str
    text: str  # in the shipped wording. The report words it again from `sentences` and `cause`
    sentences: list[Message]
    figures: list[Figure]  # those that the sentences quote
    cause: Message | None = None  # what the other analyses show of why
    effect_of: str | None = None  # the code of the finding, on the same sample, that explains it
    remedy: Message | None = None  # a proposal, which changes no check

    def explained_by(self, cause: Message) -> "Finding":
        return self.model_copy(update={"cause": cause})

    def caused_by(self, cause: "Finding") -> "Finding":
        """Return the finding as an effect of another, whose remedy then serves for both."""
        return self.model_copy(update={"effect_of": cause.code, "remedy": None})

    def mended_by(self, remedy: Message | None) -> "Finding":
        return self.model_copy(update={"remedy": remedy})

    def follows_from(self, other: "Finding") -> bool:
        return (self.effect_of, self.dataset) == (other.code, other.dataset)
