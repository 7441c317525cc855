"""Keep a folder's marks for as long as the work and the standard stay the same, and no longer."""

import os
from collections.abc import Mapping, Sequence

from tqdm.contrib.concurrent import thread_map

from firstmodel.course.grading.marking.marker import Marker
from firstmodel.course.grading.marking.standards import Standard, edition_of
from firstmodel.course.grading.results.folder import Folder
from firstmodel.course.grading.results.ledger import UNKNOWN_WORK, Student
from firstmodel.course.plan import Task
from firstmodel.exercises.proofs import faults_of

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
THREADS = min(CORES, 8)
# How many times its limit code may take on the clock: in the crowd, and then alone.
PATIENCE, MORE_PATIENCE = 3, 10


def standards_for(
    tasks: Sequence[Task], folder: Folder, seed: int, regrade: bool
) -> tuple[dict[str, Standard], list[str]]:
    """Return the folder's standards, and notes. Only the instructor's doing renews one."""
    kept, renewed, notes = folder.standards(), {}, []
    for task in tasks:
        name = task.exercise.id
        is_outdated = name in kept and kept[name].edition != edition_of(task.exercise)
        if regrade or name not in kept or (is_outdated and not task.chapter):
            renewed[name] = Standard.of(task.exercise, seed, task.cell)
        elif is_outdated:
            notes.append(
                f"The book has changed its check of {name}. --regrade applies the new one."
            )
        if not task.chapter:  # The book's own are proved before it is published.
            notes += [f"{name} may be marked wrongly: {each}" for each in faults_of(task.exercise)]
    if renewed:
        folder.save_standards(kept := kept | renewed)
    return {task.exercise.id: kept[task.exercise.id] for task in tasks}, notes


def drop_outdated(student: Student, standards: Mapping[str, Standard], regrade: bool) -> list[str]:
    """Forget the marks that no longer hold, and return the reasons."""
    marks, marked_work = student.marks, student.marked_work
    student.marks, student.marked_work = {}, student.work
    if marked_work == UNKNOWN_WORK:
        return ["this version of the grader marked it afresh"]
    if marked_work != student.work:
        return ["the work changed"]
    if regrade:
        return ["you asked for a regrade"]
    reasons = []
    for name, mark in marks.items():
        if name not in standards:
            continue
        if mark.passed is None:
            reasons.append(f"{name} was tried again")
        elif mark.edition != standards[name].edition:
            reasons.append(f"the check of {name} changed")
        else:
            student.marks[name] = mark
    return reasons


def mark_all(students: Sequence[Student], marker: Marker, folder: Folder) -> None:
    """Give these students the marks that they lack. What stays undecided gets another try."""

    def mark(student: Student, patience: float = PATIENCE) -> None:
        decided = {name for name, each in student.marks.items() if each.passed is not None}
        if left := [name for name in marker.standards if name not in decided]:
            files = [(each.name, folder.work(each.digest)) for each in student.uploads]
            student.marks |= marker.mark(files, left, patience)

    thread_map(mark, students, max_workers=THREADS, desc="Grading")
    for student in students:
        mark(student, MORE_PATIENCE)
