"""The names that learning management systems give to the files in their downloads."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from dateutil import parser as dates

from firstmodel.course.grading.layouts.owner import Clues, Owner, Reading, squashed

NUMBER = r"(?:0|[1-9]\d*)"  # No id starts with a zero, as a month may.
CANVAS_IDS = re.compile(rf"(?=_(LATE_)?({NUMBER})_(?:({NUMBER})_.|(?:text|link)\.html$))", re.I)
DATE = re.compile(r"(?<!\d)(20\d\d_\d\d?_\d\d?|\d\d?_\d\d?_20\d\d)(?!\d)")
CANVAS_ANONYMOUS = re.compile(r"(LATE_)?(anon_[^\W_]+)_(?:(\d+)_.+|(?:text|link)\.html)")
MOODLE = re.compile(r"(?:.*?/)??([^/]+)_(\d+)_assignsubmission_\w+?[_/].*")
BLACKBOARD = re.compile(r"(?:.*/)?[^/]+?_([^/]+?)_attempt_(\d{4}(?:-\d\d){5})(_.+|\.txt)")
BRIGHTSPACE = re.compile(r"(?:.*?/)??(\d+)-\d+ - ([^/]+?) - ([^/]+ \d{1,2})(\d\d [AP]M)(/| - ).+")


def canvas(files: Sequence[str], clues: Clues) -> Reading:
    """Read `<name>_[LATE_]<user id>_<attachment id>_<file>`, where names may hold numbers too."""
    ways = {file: _canvas_ways(PurePosixPath(file).name) for file in files}
    sure = [found[0] for found in ways.values() if len(found) == 1]
    owners = {file: _narrowed(found, sure, clues) for file, found in ways.items() if found}
    reading = Reading("canvas", owners)
    others = {
        f"{owner.name} as {owner.id}"
        for owner, *_ in owners.values()
        if clues.person(owner.id) and not is_named(owner, clues)
    }
    if others:
        reading.notes.append(
            f"Filed under a name that is not the gradebook's: {', '.join(sorted(others))}. Canvas "
            "gives one id for a group's work, so score any other members in overrides.csv."
        )
    return reading


def is_named(owner: Owner, clues: Clues) -> bool:
    """Say whether the gradebook has this Canvas id, under this name."""
    person = clues.person(owner.id)  # Sorted, since either name may come first.
    return person is not None and sorted(squashed(person.name)) == sorted(squashed(owner.name))


def _canvas_ways(name: str) -> list[Owner]:
    if match := CANVAS_ANONYMOUS.fullmatch(name):
        return [Owner(match[2], match[2], bool(match[1]), int(match[3] or 0))]
    found = [
        Owner(match[2], name[: match.start()], bool(match[1]), int(match[3] or 0))
        for match in CANVAS_IDS.finditer(name, 1)
        if not any(date.start() <= match.start(2) < date.end() for date in DATE.finditer(name))
    ]
    return [owner for owner in found if owner.late][:1] or found


def _narrowed(ways: list[Owner], sure: list[Owner], clues: Clues) -> list[Owner]:
    """Keep the ways to read one name that the gradebook and the other files bear out."""

    def is_like_the_rest(way: Owner) -> bool:
        return any(
            abs(len(way.id) - len(other.id)) < 2
            and abs(len(str(way.order)) - len(str(other.order))) < 2
            for other in sure
        )

    if len(ways) > 1:
        ways = [way for way in ways if is_named(way, clues)] or ways
        ways = [way for way in ways if clues.person(way.id)] or ways
        ways = [way for way in ways if is_like_the_rest(way)] or ways
    return ways


def moodle(files: Sequence[str], clues: Clues) -> Reading:
    """Read `<name>_<n>_assignsubmission_file/<file>`, where both may be a group's."""
    groups = defaultdict(list)
    for key, member in clues.people.items():
        if member.group and key == member.id:
            groups[squashed(member.group)].append(Owner(member.id, member.name, order=0))
    owners = {}
    for file in files:
        if match := MOODLE.fullmatch(file):
            name, key = match.groups()
            person = clues.person(key)
            if squashed(name) in groups and not (
                person and squashed(name) == squashed(person.name)
            ):
                owners[file] = groups[squashed(name)]
            elif person and not _could_be(name, person.name):  # The number is then a group's.
                owners[file] = [Owner(f"{name} {key}", name, order=0)]
            else:
                owners[file] = [Owner(key, name, order=0)]
    return Reading("moodle", owners)


def _could_be(filed: str, listed: str) -> bool:
    """Say whether two spellings share a word. Only plain letters survive every zip program."""
    words = [set(re.findall("[a-z]+", name.lower())) - {"participant"} for name in (filed, listed)]
    return not all(words) or not words[0].isdisjoint(words[1])


def blackboard(files: Sequence[str], _: Clues) -> Reading:
    """Read `<assignment>_<user>_attempt_<time>_<file>`."""
    owners = {}
    for file in files:
        if match := BLACKBOARD.fullmatch(file):
            owner = Owner(match[1], match[1], order=int(match[2].replace("-", "")))
            owners[file] = [owner]
    return Reading("blackboard", owners)


def brightspace(files: Sequence[str], _: Clues) -> Reading:
    """Read `<user>-<assignment> - <name> - <time>/<file>`."""
    owners = {}
    for file in files:
        if match := BRIGHTSPACE.fullmatch(file):
            order = int(dates.parse(f"{match[3]}:{match[4]}").strftime("%Y%m%d%H%M"))
            owners[file] = [Owner(match[1], match[2], order=order)]
    return Reading("brightspace", owners)
