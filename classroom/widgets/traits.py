"""Typed traits that accept and refuse what the kit's functions do, with the same messages."""

from typing import TYPE_CHECKING, Any

from traitlets import List, TraitType

from classroom.inputs import as_cost, as_rate
from classroom.roc import RocCurve, check_curve

if TYPE_CHECKING:
    Typed = TraitType
else:

    class Typed(TraitType):
        """Takes [type read, type written], which TraitType does not in Colab's traitlets 5.7."""

        def __class_getitem__(cls, _: object) -> type:
            return cls


class JsonList(List):
    """A list that Python fills for the browser."""


class Rate(Typed[float, float]):
    """A number from 0 to 1."""

    default_value = 0.0

    def validate(self, _: object, value: Any) -> float:
        return as_rate(value, str(self.name))


class Cost(Typed[float | None, float | None]):
    """The cost of one error, or None where no cost was given."""

    default_value = None
    allow_none = True

    def validate(self, _: object, value: Any) -> float:
        return as_cost(value, str(self.name))


class Curve(Typed[RocCurve, RocCurve]):
    def validate(self, _: object, value: Any) -> RocCurve:
        check_curve(value)
        return value
