"""Decide whose each file is: once, for a whole folder or zip, and never by a guess."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from firstmodel.course.grading.layouts import lms, plain
from firstmodel.course.grading.layouts.owner import (
    WORK_SUFFIXES,
    Clues,
    Owner,
    Person,
    Reading,
    stem_of,
    work_among,
)

__all__ = ["Clues", "Owner", "Person", "Reading", "read_layout"]

MEANINGS = {
    "canvas": "Canvas's names",
    "folders": "a folder for each student",
    "files": "a file for each student",
}
MOST_SHOWN = 6


def read_layout(files: Sequence[str], clues: Clues, layout: str | None = None) -> Reading:
    """Return the owners of these files. `layout` is the instructor's word on it."""
    readers = {"canvas": lms.canvas, "folders": plain.by_folder, "files": plain.by_file}
    if layout == "folders" and not any("/" in file for file in files):
        return Reading(layout, {file: [Owner(clues.whole, clues.whole)] for file in files})
    readings = [readers[layout](files, clues)] if layout else _choices(files, clues)
    reading = _settled(readings, clues)
    if not reading.owners:
        raise ValueError(f"No file here is named as --layout {layout} needs, such as {files[0]}.")
    if reading.layout == "canvas":
        _require_one_way(reading)
    _add_strays(reading, [file for file in files if file not in reading.owners], clues)
    return reading


def _choices(files: Sequence[str], clues: Clues) -> list[Reading]:
    for reader in (lms.moodle, lms.blackboard, lms.brightspace):
        if (reading := reader(files, clues)).owners:  # Nobody types such names by chance.
            return [reading]
    canvas, others = lms.canvas(files, clues), plain.choices(files, clues)
    if not _could_be_canvas(canvas, files):
        return others
    return [canvas] if _is_canvas(canvas, others, clues) else [canvas, *others]


def _could_be_canvas(reading: Reading, files: Sequence[str]) -> bool:
    """Canvas names most of the files, no two alike, and gives each id one name."""
    if not any(
        2 * len(reading.owners.keys() & each) > len(each) for each in (files, work_among(files))
    ):
        return False
    sure = {(ways[0].id, ways[0].name) for ways in reading.owners.values() if len(ways) == 1}
    names = {PurePosixPath(file).name for file in reading.owners}
    folders = {PurePosixPath(file).parent for file in reading.owners}
    return len(sure) == len(dict(sure)) and (len(names) == len(reading.owners) or len(folders) == 1)


def _is_canvas(reading: Reading, others: list[Reading], clues: Clues) -> bool:
    """Tell Canvas's names from `lab_1_20270001_ann`, and from `ann/cs_105_2_homework`."""
    owners = {file: ways[0] for file, ways in reading.owners.items()}
    folders = defaultdict(set)  # The ids in each folder that may be named for someone else.
    for file, owner in owners.items():
        folder = PurePosixPath(file).parent.name
        if folder not in ("", owner.id) and not clues.is_impersonal(folder):
            folders[folder].add(owner.id)
    if not folders.keys().isdisjoint(clues.people):
        return False
    if any(owner.late or lms.is_named(owner, clues) for owner in owners.values()):
        return True
    if any(clues.is_impersonal(owner.name) for owner in owners.values()):
        return False
    if _may_be_a_class(owners, clues):
        return False
    if _matches(reading, clues) and not any(_matches(other, clues) for other in others):
        return True
    is_whole = len(owners) == len(others[0].owners)
    return not folders or (is_whole and any(len(ids) > 1 for ids in folders.values()))


def _may_be_a_class(owners: dict[str, Owner], clues: Clues) -> bool:
    """Say whether what look like one student's uploads, as `ml_3_771_a`, may be a class's."""
    if len({owner.name for owner in owners.values()}) > 1:
        return False
    endings = defaultdict(list)
    for file, owner in owners.items():
        endings[owner.id].append(PurePosixPath(file).name.partition(f"_{owner.order}_")[2])
    for own in endings.values():
        stems = {re.sub(r"-\d+$", "", stem_of(ending)) for ending in own}
        people = [stem for stem in stems if len(stem) > 1 and not clues.is_impersonal(stem)]
        if len(people) > 1 or len(set(own)) < len(own):  # Canvas numbers a name that comes again.
            return True
    return sum(str(owner.order) in clues.people for owner in owners.values()) > len(endings)


def _matches(reading: Reading, clues: Clues) -> int:
    return sum(key in clues.people for key in reading.ids)


def _settled(readings: list[Reading], clues: Clues) -> Reading:
    """Return the only reading, or the only plain one whose students the gradebook knows."""
    known = [each for each in readings if 2 * _matches(each, clues) > len(each.ids)]
    if len(readings) == 1:
        return readings[0]
    if len(known) == 1 and known[0].layout != "canvas":
        return known[0]
    lines = ["These submissions can be read in more than one way, so nothing was graded."]
    for each in readings:
        ids = [key if key.isprintable() else ascii(key) for key in each.ids]
        shown = ", ".join(ids[:MOST_SHOWN]) + ", ..." * (len(ids) > MOST_SHOWN)
        count = f"{len(ids)} student{'s' * (len(ids) > 1)}"
        lines.append(f"  --layout {each.layout} ({MEANINGS[each.layout]}) gives {count}: {shown}")
    advice = (
        "Give the --layout that is right. If none is, name each file or folder for its student."
    )
    raise ValueError("\n".join([*lines, advice]))


def _require_one_way(reading: Reading) -> None:
    for file, ways in reading.owners.items():
        if len(ways) > 1:
            raise ValueError(
                f"{file!r} could be the work of {' or of '.join(way.id for way in ways)}. Give "
                "--gradebook to settle it, or take the other numbers out of that file's name."
            )


def _add_strays(reading: Reading, strays: list[str], clues: Clues) -> None:
    """Work that was put beside an LMS's files goes by its own name."""
    work = [file for file in strays if file.lower().endswith(WORK_SUFFIXES)]
    for file, owners in (plain.choices(work, clues)[-1].owners if work else {}).items():
        reading.owners[file] = owners
        reading.notes.append(f"{file} is not named as the others are, so it is {owners[0].id}'s.")
    reading.notes += [
        f"{file} is nobody's work, and was left." for file in strays if file not in work
    ]
