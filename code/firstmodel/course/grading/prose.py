"""Find the written answers in a notebook, even where its cells were split or lost their ids."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable

from firstmodel.course import written

ASKED = "?"  # Ends the key for what stands in a question's own cell.
MAX_LENGTH = 50_000
HEADING = re.compile(r"\s*## (.+)\n+\*Points: [^\n]*given by your instructor\.\*")
LABEL = re.compile(r"\s*" + re.escape(written.LABEL).replace(r"\{name\}", "(.+?)"))
# What belongs to the handout, and so ends an answer that was moved above it.
OURS = re.compile(r"(?m)^\*Points: [\d.]+\.|^\s*(check|add_practice)\(|^# Run this cell first\.")


def answers_in(cells: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Return each answer by its cell's id, given every cell's id and text.

    >>> answers_in([("answer-why", "It halves."), ("5f3a", "So it ends.")])
    {'answer-why': 'It halves.\\n\\nSo it ends.'}
    """
    parts: dict[str, list[str]] = defaultdict(list)
    current = ""
    for cell_id, text in cells:
        if heading := HEADING.match(text):
            current = written.answer_id(html.unescape(heading[1]).strip())
            parts[current + ASKED].append(text[heading.end() :])
            continue
        if label := LABEL.match(text):
            current, text = written.answer_id(html.unescape(label[1])), text[label.end() :]
        elif cell_id.startswith(written.ID_START):
            current = cell_id
        elif OURS.search(text) or re.fullmatch(r"text-\d+", cell_id):
            current = ""
        if current:
            parts[current].append(text)
    return {key: text for key, own in parts.items() if (text := _joined(own))}


def _joined(parts: list[str]) -> str:
    own = (part.replace(written.BLANK, "").strip() for part in parts)
    text = "\n\n".join(dict.fromkeys(filter(None, own)))
    text = re.sub(r"\((?:data|attachment):[^)]*\)", "(a picture: open the file to see it)", text)
    return text if len(text) <= MAX_LENGTH else f"{text[:MAX_LENGTH]}\n(The file has more.)"


def answer_to(name: str, prompt: str, answers: dict[str, str]) -> str:
    """Return the answer to a manual item, with anything that was typed under its prompt."""
    key = written.answer_id(name)
    asked = html.unescape(answers.get(key + ASKED, ""))
    question = re.match(r"\s*".join(map(re.escape, prompt.split())), asked)
    added = asked[question.end() :].strip() if question else ""
    return "\n\n".join(filter(None, [added, answers.get(key)]))
