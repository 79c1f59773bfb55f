"""The kinds of fact. Offsets count code points, and ``key`` is what equal facts share."""

import datetime
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

QuantityKind = Literal["number", "ordinal", "amount", "percentage", "fraction", "duration"]
TimeUnit = Literal["second", "minute", "hour", "day", "week", "month", "year"]
Basis = Literal["", "working", "calendar"]
Scheme = Literal["url", "email", "iban", "nif", "code"]

_IN_SMALLEST_UNIT = {
    "year": (12, "month"),
    "week": (7 * 86_400, "second"),
    "day": (86_400, "second"),
    "hour": (3_600, "second"),
    "minute": (60, "second"),
    "km": (10**6, "mm"),
    "m": (1_000, "mm"),
    "cm": (10, "mm"),
    "km2": (10**6, "m2"),
    "t": (10**9, "mg"),
    "kg": (10**6, "mg"),
    "g": (1_000, "mg"),
    "l": (1_000, "ml"),
    "mw": (1_000, "kw"),
}
_LEAP_YEAR = 2000


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number, with what it counts if that is money, a share or time."""

    start: int
    end: int
    text: str
    kind: QuantityKind
    value: Decimal
    """For a fraction, such as "two thirds", the percentage that it stands for."""
    unit: str = ""
    """An amount's ISO currency, a duration's ``TimeUnit``, or a number's symbol, such as ``km``."""
    basis: Basis = ""
    precision: Decimal = Decimal(1)
    """What the last digit written is worth: 0.01 in "3,50", 100000 in "1,2 milions"."""
    in_words: bool = False
    restated: "Quantity | None" = None
    """The same quantity said again in brackets, as in "trenta (60) dies". It may disagree."""

    @property
    def key(self) -> tuple[object, ...]:
        times, unit = _IN_SMALLEST_UNIT.get(self.unit, (1, self.unit))
        kind = "percentage" if self.kind == "fraction" else self.kind
        return (kind, self.value * times, unit, self.basis)


@dataclass(frozen=True, slots=True)
class Date:
    """A date as it is written, which may lack parts, or be one that no calendar has."""

    start: int
    end: int
    text: str
    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    """The day of the week that the text names, with Monday as 0."""
    kind: Literal["date"] = "date"

    @property
    def key(self) -> tuple[object, ...]:
        return (self.kind, self.year, self.month, self.day, None if self.day else self.weekday)

    @property
    def possible(self) -> bool:
        try:
            datetime.date(self.year or _LEAP_YEAR, self.month or 1, self.day or 1)
        except ValueError:
            return False
        return True

    @property
    def value(self) -> datetime.date | None:
        """The day meant, if the date is whole and possible."""
        if self.year and self.month and self.day and self.possible:
            return datetime.date(self.year, self.month, self.day)
        return None


@dataclass(frozen=True, slots=True)
class Time:
    """A time of day, whose ``value`` is the minutes since midnight."""

    start: int
    end: int
    text: str
    value: int
    kind: Literal["time"] = "time"

    @property
    def key(self) -> tuple[object, ...]:
        return (self.kind, self.value)


@dataclass(frozen=True, slots=True)
class Identifier:
    """An address, an account or tax number, or a code such as "39/2015" or "7.3.1".

    ``nif`` covers NIE and CIF. The scheme is told by shape alone: check digits may be wrong.
    """

    start: int
    end: int
    text: str
    scheme: Scheme
    value: str
    """For ``iban`` and ``nif``, in capitals and without separators."""
    kind: Literal["identifier"] = "identifier"

    @property
    def key(self) -> tuple[object, ...]:
        return (self.kind, self.value)


Fact = Quantity | Date | Time | Identifier
