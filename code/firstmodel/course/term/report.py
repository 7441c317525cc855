"""Write the term's table and page."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import TypeAdapter

from firstmodel.course.grading.results.edits import values_of
from firstmodel.course.grading.tables import as_csv, as_text
from firstmodel.course.output import require_closed, require_private
from firstmodel.course.pages import fill_page, listed, number
from firstmodel.course.plan import Course
from firstmodel.course.term.roster import members_of
from firstmodel.course.term.sheets import read_sheets
from firstmodel.course.term.standing import Standing, hardest_first, standings_of
from firstmodel.files import write_atomically

TABLE, PAGE, RECORD = "term.csv", "term.html", ".term.json"
FIRST = ["student", "name"]
LAST = ["score", "max_score", "percent", "missing", "late", "slipping"]


def write_term(course: Course, results: Sequence[Path], out: Path) -> list[str]:
    """Write the term so far, and return what needs the instructor."""
    require_private(out)
    sheets = read_sheets(course, results)
    members, notes = members_of(sheets)
    standings = standings_of(members, sheets)
    names = list(dict.fromkeys(sheet.assignment.name for sheet in sheets))
    notes += [doubt for sheet in sheets for doubt in sheet.doubts()]
    every = [each.name for each in course.assignments]
    if gaps := [name for name in every[: every.index(names[-1])] if name not in names]:
        notes.append(f"No results were given for these, which count for nothing: {listed(gaps)}.")
    if not any(sheet.ledger.people for sheet in sheets):
        notes.append("No folder had a --gradebook, so whoever has never handed in is not listed.")
    for name in names:
        if twice := [s.member.id for s in standings if s.results[name].status == "graded twice"]:
            notes.append(f"{name} has two rows, so no score, for each of these: {listed(twice)}.")
    values = {"names": names, "standings": standings, "hard": hardest_first(sheets)}
    page = fill_page("term", course=course, notes=notes, **values)
    _write(out, {TABLE: _table(names, standings), PAGE: page})
    return notes


def _table(names: Sequence[str], standings: Sequence[Standing]) -> bytes:
    titles = [f"{n} (assignment)" if n.lower() in FIRST + LAST else as_text(n) for n in names]
    rows = [
        [
            *(as_text(each.member.id), as_text(each.member.name)),
            *(result.text for result in each.results.values()),
            *map(number, (each.score, each.maximum, each.percent, len(each.missing), each.late)),
            each.slipping,
        ]
        for each in standings
    ]
    return as_csv([[*FIRST, *titles, *LAST], *rows])


def _write(out: Path, files: dict[str, bytes]) -> None:
    """Replace only what an earlier run wrote, and nobody has changed since."""
    record, form = out / RECORD, TypeAdapter(dict[str, str])
    written = form.validate_json(record.read_bytes()) if record.exists() else {}
    for name in files:
        if (out / name).exists() and values_of(out / name) != written.get(name):
            raise ValueError(
                f"{out / name} is not as `term` left it, and would be replaced. Rename it first."
            )
        require_closed(out / name)
    for name, content in files.items():
        write_atomically(out / name, content)
        written[name] = values_of(out / name)
        write_atomically(record, form.dump_json(written))
