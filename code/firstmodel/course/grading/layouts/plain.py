"""Submissions that someone gathered by hand: a file for each student, or a folder for each."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from firstmodel.course.grading.layouts.owner import (
    Clues,
    Owner,
    Reading,
    original,
    squashed,
    stem_of,
    work_among,
)


def by_file(files: Sequence[str], _: Clues) -> Reading:
    """Each file's name is a student's. One name in two folders is two students."""
    places = {file: str(PurePosixPath(file).with_name(stem_of(file) or "-")) for file in files}
    uses = Counter(place.rpartition("/")[2] for place in set(places.values()))
    ids = {file: stem_of(file) if uses[stem_of(file)] == 1 else places[file] for file in files}
    return Reading("files", {file: [Owner(key, key)] for file, key in ids.items()})


def by_folder(files: Sequence[str], clues: Clues) -> Reading:
    """Each folder's name is a student's, and so is that of each file beside the folders."""
    homes = _homes(files, clues)
    return Reading("folders", {file: [Owner(home[-1], home[-1])] for file, home in homes.items()})


def _homes(files: Sequence[str], clues: Clues) -> dict[str, tuple[str, ...]]:
    """Return each file's path as far as its student's name, past piles such as `late`."""
    depth, homes = _wrappers(files, clues), {}
    for file in files:
        parts = (*file.split("/")[depth:-1], stem_of(file))
        named = (n for n, part in enumerate(parts) if not clues.is_impersonal(part))
        homes[file] = parts[: next(named, 0) + 1]
    return homes


def _wrappers(files: Sequence[str], clues: Clues) -> int:
    """Count the folders that only wrap the class, as zipping a folder leaves one."""
    depth, paths = 0, [file.split("/") for file in work_among(files)]
    while len({file.split("/")[depth] for file in files}) == 1:
        below = [path[depth + 1 :] for path in paths]
        loose = [stem_of(path[0]) for path in below if len(path) == 1]
        if all(len(path) < 2 for path in below) or any(map(clues.is_impersonal, loose)):
            break
        depth += 1
    return depth


def choices(files: Sequence[str], clues: Clues) -> list[Reading]:
    """Return the one reading that the names bear out, or else all that they might mean."""
    as_files, work = by_file(files, clues), work_among(files)
    if not any("/" in file for file in files):
        return _flat(as_files, [stem_of(file) for file in work], clues)
    as_folders, homes = by_folder(files, clues), _homes(files, clues)
    held = defaultdict(list)
    for file in work:
        held[homes[file][-1]].append(file)
    stems = [stem_of(file) for file in work]
    files_name_people = len(set(stems)) == len(stems) and not any(map(clues.is_impersonal, stems))
    crowded = {key for key, own in held.items() if _has_several_people(key, own, stems, clues)}
    # A pile with no name in it, or one name in two piles, may be one student or several.
    is_unsure = any(
        len({homes[file] for file in own}) > 1 or (clues.is_impersonal(key) and len(own) > 1)
        for key, own in held.items()
    )
    if is_unsure or (crowded and (files_name_people or 2 * len(crowded) >= len(held))):
        return [as_folders, as_files]
    as_folders.notes += [
        f"These were all taken as the work of {key}: {', '.join(held[key])}."
        for key in sorted(crowded)
    ]
    return [as_folders]


def _has_several_people(folder: str, own: list[str], stems: list[str], clues: Clues) -> bool:
    """Say whether the files and subfolders in a folder have two names that may be people's."""
    inner = {stem_of(file.partition(f"{folder}/")[2].split("/")[0]) for file in own if "/" in file}
    personal = {
        name
        for name in inner
        if len(name) > 1
        and not clues.is_impersonal(name)
        and squashed(folder) not in squashed(name)
    }
    # Two sections may each have a Mia. Only a name that many folders use is the work's own.
    elsewhere = Counter(stems) - Counter(map(stem_of, own))
    rare = {original(name) for name in personal if elsewhere[name] < 2}
    return len(rare) > 1


def _flat(as_files: Reading, stems: list[str], clues: Clues) -> list[Reading]:
    unnamed = [stem for stem in stems if clues.is_handout(stem)]
    if len(unnamed) < 2 and (unnamed != stems or clues.is_impersonal(clues.whole)):
        as_files.notes += [
            f"{stem} and {original(stem)} are graded apart. If they are one student's, delete one."
            for stem in stems
            if original(stem) != stem and original(stem) in stems
        ]
        return [as_files]
    whole = [Owner(clues.whole, clues.whole)]
    as_one = Reading("folders", dict.fromkeys(as_files.owners, whole))
    is_one_set = len({squashed(original(stem)) for stem in unnamed}) == len(stems)
    return [as_one] if is_one_set else [as_one, as_files]
