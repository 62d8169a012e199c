"""What a shopper has said outright, as it stands now."""

from msgspec import Struct

from cartwise_models.events import Emphasis, PreferenceChange, Profile, RatesChange
from cartwise_models.lists import Step

MAX_EMPHASES = 100


class Decisions(Struct, omit_defaults=True):
    profile: dict[str, str] = {}
    # By objective. One that is absent counts as learned.
    emphasis: dict[str, Emphasis] = {}
    rates: dict[str, float] = {}

    def apply(self, step: Step) -> None:
        match step:
            case Profile():
                self.profile = step.fields
            case RatesChange():
                self.rates = step.rates
            case PreferenceChange():
                self.emphasis.pop(step.objective, None)
                if step.emphasis != "learned":
                    self.emphasis[step.objective] = step.emphasis
                self.emphasis = dict(list(self.emphasis.items())[-MAX_EMPHASES:])
