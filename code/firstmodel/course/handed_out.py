"""The record, beside the course file, of what each assignment held when it was handed out."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from firstmodel.files import write_atomically

Contents = dict[str, list[str]]  # The ids of exercises, by the chapter or set that brought them.


class Handout(BaseModel):
    exercises: list[str]
    chapters: Contents  # Empty where the course file lists the exercises itself.


class _Record(BaseModel):
    format: Literal["firstmodel-handed-out"]
    version: Literal[1]
    assignments: dict[str, Handout]  # By name, in lowercase.


def record_of(course_file: Path) -> Path:
    return course_file.with_suffix(".handed-out.json")


def read(course_file: Path) -> dict[str, Handout]:
    """Return what has been handed out, which may be nothing."""
    path = record_of(course_file)
    try:
        return _Record.model_validate_json(path.read_bytes()).assignments if path.exists() else {}
    except ValidationError as error:
        raise ValueError(
            f"{path} should record what was handed out, but is damaged, from a newer book, or "
            f"some other file. Restore it or move it away. ({error.errors()[0]['msg']})"
        ) from error


def add(course_file: Path, handouts: dict[str, Handout]) -> None:
    """Record these, and keep what is known of other assignments."""
    assignments = read(course_file) | handouts
    record = _Record(format="firstmodel-handed-out", version=1, assignments=assignments)
    write_atomically(record_of(course_file), record.model_dump_json(indent=1).encode())
