"""Real errors get the clinic's sentence, wherever they are raised."""

import html
import json
import os
import re
import tomllib
from dataclasses import asdict, replace
from pathlib import Path

import nbclient
import nbformat
import pytest

from firstmodel import __version__, check
from firstmodel.exercises import Exercise, Mistake, assess, catalog, clinic, runner, tracebacks
from firstmodel.exercises.judge import AnswerKey
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import BuildError, Prose

SLIPS = tomllib.loads(Path(__file__).with_name("slips.toml").read_text(encoding="utf-8"))
CLINIC = Book()["error-clinic"]
LAST = Exercise(
    id="last",
    answer="last",
    solution="def last(xs): return xs[-1]",
    cases=["last($xs)"],
    inputs=lambda rng: {"xs": rng.sample(range(999), rng.randint(2, 30))},
)
PAST_THE_END = "def last(xs):\n    return xs[len(xs)]"

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")


def run_cell(source, names):
    """Run code as a cell, and return its error, if it has one."""
    try:
        runner.evaluate(source, names, tracebacks.remember(source, f"/cells/{hash(source)}.py"))
    except Exception as error:
        return error
    return None


def error_of(source):
    return run_cell(source, {"__name__": "__main__"})


def answer_from(source):
    names = {"__name__": "__main__"}
    assert run_cell(source, names) is None
    return names["last"]


def test_each_failing_cell_of_the_clinic_gets_its_own_sentence_and_entry(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, title, written = {"__name__": "__main__"}, "", []
    for block in CLINIC.blocks:
        if isinstance(block, Prose):
            title = [title, *re.findall(r"(?m)^### \d+\. (.+)", block.source)][-1]
        elif block.role == "lesson":
            assert run_cell(block.source, names) is None, block.source
        elif block.role == "error":
            options, error = block.options, run_cell(block.source, names)
            lines = options.matches.splitlines(), options.says.splitlines()
            written.append(own := clinic.Entry(title, options.raises, *lines))
            sentence = own.sentence_for(tracebacks.last_line(error), tracebacks.clues_to(error))
            assert sentence, f"{title}: {error}"
            assert clinic.explain_raised(error) == clinic.Explanation(sentence, title)
    assert clinic.entries() == written
    titles = {entry.title for entry in written}
    assert len({entry.anchor for entry in written}) == len(titles) >= 40


@pytest.mark.parametrize(("source", "words"), SLIPS.items())
def test_a_slip_is_explained_in_its_own_names_and_an_unknown_error_is_not(source, words):
    sentence = clinic.explain_raised(error_of(source)).sentence
    assert words in sentence if words else not sentence


def test_explaining_runs_none_of_the_readers_code_again():
    names = {"__name__": "__main__"}
    error = run_cell("xs, turns = [], [5, 6]\nxs[turns.pop()]", names)
    assert "`xs` has length 0" in clinic.explain_raised(error).sentence
    assert names["turns"] == [5]


def test_a_librarys_error_is_not_put_down_to_the_readers_names():
    error = error_of("import string\nform = string.Template('$a')\nform.substitute({})[0]")
    assert isinstance(error, KeyError) and not clinic.explain_raised(error)


def test_a_syntax_error_that_is_found_late_still_shows_its_line():
    assert "    return 7\n    ^" in tracebacks.reader_traceback(error_of("x = 1\nreturn 7"))


def test_an_error_in_an_answer_has_its_line_caret_suggestion_and_sentence():
    verdict = assess(LAST, answer_from("def last(items):\n    return itmes[-1]"))
    assert re.search(r"line 2, in last\n +return itmes\[-1\]\n +\^{5}\n", verdict.evidence)
    assert "name 'itmes' is not defined. Did you mean: 'items'?" in verdict.evidence
    assert verdict.evidence.count("File") == 1
    assert "`itmes`" in verdict.diagnosis and verdict.entry == "Name is not defined"


def test_an_answer_in_a_file_beside_the_notebook_shows_that_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (file := Path.cwd() / "mine.py").write_text(PAST_THE_END)
    exec(compile(PAST_THE_END, str(file), "exec"), names := {"__name__": "mine"})
    assert 'File "mine.py", line 2' in assess(LAST, names["last"]).evidence


def test_a_listed_mistake_comes_before_the_clinics_sentence():
    known = replace(LAST, mistakes=[Mistake("One too far.", PAST_THE_END)])
    assert assess(known, answer_from(PAST_THE_END)).diagnosis == "One too far."


def test_of_many_errors_few_are_described_and_the_one_shown_is_among_them(monkeypatch):
    described, describe = [], tracebacks.details_of
    monkeypatch.setattr(tracebacks, "details_of", lambda *a: described.append(a) or describe(*a))
    many = replace(LAST, draws=1000)
    verdict = assess(many, answer_from(PAST_THE_END))
    assert "`xs` has length 2" in verdict.diagnosis and len(described) < 20


def test_a_recorded_key_holds_no_traceback_and_still_explains():
    cases = [*LAST.cases, "last([])"]
    recorded = json.dumps(asdict(AnswerKey.of(replace(LAST, cases=cases))))
    assert "IndexError" in recorded and "details" not in recorded
    key = AnswerKey(**json.loads(recorded))
    assert assess(key, answer_from("def last(xs): return xs[-1] / 0")).entry == "Division by zero"


def test_check_links_to_the_configured_site_or_else_names_the_entry(tmp_path, monkeypatch, capsys):
    check("chain-of-steps", lambda *_: 1 / 0)
    assert capsys.readouterr().out.endswith('error clinic, under "Division by zero".\n')
    (tmp_path / "_config.yml").write_text("publishing: {site_url: https://example.org/book}")
    monkeypatch.setenv(catalog.SETTING, str(tmp_path / "book"))
    check("chain-of-steps", lambda *_: 1 / 0)
    link = "https://example.org/book/appendices/error-clinic.html#division-by-zero\n"
    assert capsys.readouterr().out.endswith(link)


def test_an_issue_tracker_must_be_a_web_address():
    book = Book()
    book.config["publishing"]["issue_tracker"] = "javascript:alert(1)"
    with pytest.raises(BuildError, match="not a web address"):
        _ = book.issue_tracker


def test_a_notebook_keeps_its_own_traceback_and_adds_the_explanation_once(tmp_path):
    first = "_site = 'https://example.org/'\nfrom firstmodel.notebook import begin\n"
    first += f"begin({__version__!r})"
    sources = [
        *(first, first, "xs = [1]\nxs[1]", "if True\n    pass", "%%expect_error\nxs[2]"),
        "raise OSError('Unheard of.')",
        "from firstmodel import check\ndef Chain(steps):\n    return xs[3]",
        "check('chain-of-steps', Chain)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    client = nbclient.NotebookClient(notebook, allow_errors=True)
    client.execute(cwd=tmp_path, env={**os.environ, "IPYTHONDIR": str(tmp_path)})
    index, colon, expected, unknown, _, checked = (cell.outputs for cell in notebook.cells[2:])

    def text(outputs):
        return " ".join("".join(output.get("text", "") for output in outputs).split())

    link = "https://example.org/appendices/error-clinic.html#list-index-out-of-range"
    assert index[0].ename == "IndexError" and "Cell" in "".join(index[0].traceback)
    assert text(index).count("no item at index 1") == 1 and text(index).endswith(link)
    assert colon[0].ename == "SyntaxError" and "expected a colon" in text(colon)
    assert re.search(r"xs\[2\] .*IndexError.* no item at index 2", text(expected))
    assert [output.output_type for output in unknown] == ["error"]
    assert "in Chain return xs[3]" in text(checked) and text(checked).endswith(link)
    box = checked[-1].data["text/html"]
    assert "Exercise: chain-of-steps" in box and html.escape(sources[-1]) in box
