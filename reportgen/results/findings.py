"""What the tests found, in a form that another program can follow from run to run."""

from typing import Literal

from reportgen.results.figures import Figure, Frozen, Groups, Message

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
    effect_of_groups: Groups = ()  # that finding's `groups`, since several may have its code
    remedy: Message | None = None  # a proposal, which changes no check

    @property
    def groups(self) -> Groups:
        """The first group that it quotes a figure of, if any."""
        return next((each.groups for each in self.figures if each.groups), ())

    def explained_by(self, cause: Message) -> "Finding":
        return self.model_copy(update={"cause": cause})

    def caused_by(self, cause: "Finding") -> "Finding":
        """Return the finding as an effect of another, whose remedy then serves for both.

        If that one is an effect itself, both have the same cause.
        """
        groups = cause.effect_of_groups if cause.effect_of else cause.groups
        link = {"effect_of": cause.effect_of or cause.code, "effect_of_groups": groups}
        return self.model_copy(update=link | {"remedy": None})

    def mended_by(self, remedy: Message | None) -> "Finding":
        return self.model_copy(update={"remedy": remedy})

    def follows_from(self, other: "Finding") -> bool:
        link = self.effect_of, self.effect_of_groups, self.dataset
        return link == (other.code, other.groups, other.dataset)
