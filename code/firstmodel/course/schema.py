"""The course file's form, and errors that name the line and the nearest valid value."""

import re
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Annotated, Any

import yaml
from dateutil import parser as dates
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from firstmodel.publishing.read.edition import folder_url
from firstmodel.spelling import did_you_mean

MAX_BYTES = 1_000_000
ADVICE = {  # Where pydantic's own words would not help.
    "assignments": "list them, each starting as in `- name: week-1`",
    "release_solutions": "write yes or no",
    "points": "give a number above 0, or one for each exercise",
    "manual": "give each item its points, as in {report: 30}, or its `points` and a `prompt`",
}
Place = tuple[str | int, ...]


def _due(text: Any) -> str:
    """Return a day as in 2027-02-01, then its time and the zone's name if they were given."""
    # dateutil would read UTC+1 as an hour behind.
    text = re.sub(r"\b(?:UTC|GMT) ?(?=[+-]\d)", "", str(text))
    year_first = re.match(r"\d{4}\D", text)
    # Two different defaults show whether the text itself gives the year, month, day and hour.
    defaults = datetime(2001, 1, 1, 1), datetime(2003, 3, 3, 3)
    try:
        moments = [
            dates.parse(text, default=default, dayfirst=day_first, tzinfos=_zone)
            for day_first in {False, not year_first}
            for default in defaults
        ]
    except (ValueError, OverflowError) as error:
        raise ValueError(f"{text!r} is not a date. Write it as in 2027-02-01") from error
    if len({moment.date() for moment in moments}) > 1:
        raise ValueError(f"{text!r} could be more than one day. Write it as in 2027-02-01")
    has_time = len({moment.hour for moment in moments}) == 1
    return moments[0].strftime("%Y-%m-%d %H:%M %Z" if has_time else "%Y-%m-%d").strip()


def _zone(name: str | None, seconds: int | None) -> Any:
    """A zone is only shown, so its name is all that matters."""
    if seconds:
        return timezone(timedelta(seconds=seconds))
    return timezone(timedelta(), name) if name else None


def _file_name(name: str) -> str:
    if not re.fullmatch(r"\w([\w .-]*\w)?", name):  # It becomes a folder and a file, on any system.
        safe = re.sub(r"\W+", "-", name).strip("-") or "week-1"
        raise ValueError(f"use a name that suits a file, as {safe!r}.")
    return name


def _listed(value: Any) -> Any:
    return re.split(r"\s*[,;]\s*", value) if isinstance(value, str) else value


def _decimal(value: Any) -> Any:
    return re.sub(r"^(\d+),(\d\d?)$", r"\1.\2", value) if isinstance(value, str) else value


class Penalty(BaseModel):
    """What late work loses: so many points, or so many percent of the maximum."""

    amount: float
    is_percent: bool

    def points_of(self, maximum: float) -> float:
        return maximum * self.amount / 100 if self.is_percent else self.amount


def _penalty(text: Any) -> Penalty:
    match = re.fullmatch(r"(?i)(\d+(?:[.,]\d\d?)?) *(%|points?)?", str(text).strip())
    amount = float(_decimal(match[1])) if match else 0
    # A bare 10 could be either.
    if not match or (amount and not match[2]) or (match[2] == "%" and amount > 100):
        raise ValueError("write a share of the maximum, as in 10%, or points, as in 2 points")
    return Penalty(amount=amount, is_percent=match[2] == "%")


def _manual(value: Any) -> Any:
    return {"points": value} if isinstance(value, str) else value


Names = Annotated[list[str], BeforeValidator(_listed)]
Points = Annotated[float, BeforeValidator(_decimal), Field(gt=0, allow_inf_nan=False)]
Url = Annotated[str | None, AfterValidator(folder_url)]
LatePenalty = Annotated[Penalty | None, BeforeValidator(_penalty)]


class ManualEntry(BaseModel, extra="forbid", str_strip_whitespace=True):
    points: Points
    prompt: str = ""


class AssignmentEntry(BaseModel, extra="forbid", str_strip_whitespace=True):
    name: Annotated[str, Field(max_length=80), AfterValidator(_file_name)]
    due: Annotated[str, BeforeValidator(_due)] | None = None
    chapters: Names = []
    exercises: Names | None = None
    points: Points | dict[str, Points] = 1
    manual: dict[str, Annotated[ManualEntry, BeforeValidator(_manual)]] = {}
    late_penalty: LatePenalty = None
    release_solutions: bool = False


class CourseEntry(BaseModel, extra="forbid", str_strip_whitespace=True):
    title: str
    instructor: str = ""
    logo: str | None = None
    pages: Names = []
    background: Names = []
    site_url: Url = None
    book_url: Url = None
    private: str | None = None
    late_penalty: LatePenalty = None
    assignments: list[AssignmentEntry] = Field(min_length=1)


class CourseFile:
    """A course file that has the right form, and knows the line of each of its values."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines: dict[Place, int] = {(): 1}
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"{path} is over {MAX_BYTES:,} bytes, too large for a course file.")
        try:
            with path.open("rb") as file:  # YAML knows its own encodings.
                root = yaml.compose(file, yaml.SafeLoader)
        except yaml.YAMLError as error:
            raise ValueError(f"{path} is not valid YAML: {error}{self._unseen()}") from error
        if not isinstance(root, yaml.MappingNode):
            raise self.error((), "a course file needs `title:` and `assignments:`.")
        try:
            self.course = CourseEntry.model_validate(self._read(root, ()))
        except ValidationError as error:
            problems = sorted(error.errors(), key=lambda p: p["type"] != "extra_forbidden")
            raise self._explain(problems[0]) from error

    def _read(self, node: Any, place: Place) -> Any:
        """Read every value as text, so that a name such as 1.10 or `no` stays as typed."""
        self._lines.setdefault(place, node.start_mark.line + 1)
        if len(place) > 5:
            raise self.error(place, "this is nested too deeply.")
        if isinstance(node, yaml.SequenceNode):
            return [self._read(item, (*place, n)) for n, item in enumerate(node.value)]
        if isinstance(node, yaml.ScalarNode):
            return node.value
        fields = {}
        for key, value in node.value:
            name = str(key.value).lower()
            self._lines[*place, name] = key.start_mark.line + 1
            if name in fields:
                raise self.error((*place, name), f"{name!r} is given twice.")
            if name.isdigit() and node.flow_style and not value.value:  # As in {a: 1,5}.
                raise self.error(place, "inside { }, write a decimal with a point, as in 1.5.")
            if not value.tag.endswith(":null"):
                fields[name] = self._read(value, (*place, name))
        return fields

    def _explain(self, problem: Any) -> ValueError:
        place = problem["loc"]
        entry, at = (AssignmentEntry, 2) if len(place) > 2 else (CourseEntry, 0)
        setting = place[at]
        if problem["type"] == "extra_forbidden" and len(place) == at + 1:
            choices = f"The choices are: {', '.join(entry.model_fields)}."
            advice = did_you_mean(setting, entry.model_fields) or choices
            return self.error(place, f"{setting!r} is not a setting. {advice}")
        message = ADVICE.get(setting, problem["msg"].removeprefix("Value error, "))
        return self.error(place, f"{setting}: {message.removesuffix('.')}.")

    def error(self, place: Place, problem: str) -> ValueError:
        """Return an error that names the line of a value."""
        while place not in self._lines:
            place = place[:-1]
        return ValueError(f"{self.path}, line {self._lines[place]}: {problem}{self._unseen()}")

    def _unseen(self) -> str:
        """Text that is pasted from a web page may have spaces that YAML takes for letters."""
        lines = enumerate(self.path.read_bytes().splitlines(), start=1)
        found = (n for n, line in lines if re.match(rb"[ -]*(\w+:)?\xc2\xa0", line))
        line = next(found, None)
        return f"\nLine {line} has a no-break space. Type a plain one." if line else ""
