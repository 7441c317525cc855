"""The build cannot lie: proved on a tiny book, with real kernels and a real Sphinx."""

import contextlib
import html
import os
import re
import shutil
import signal
import subprocess
import time

import pytest

from firstmodel.cli import main
from firstmodel.publishing import build
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import BuildError
from firstmodel.publishing.read.source import PACKAGE
from firstmodel.publishing.run import execution


def cell(code, *options):
    return "\n".join(["```{code-cell}", *(f":{option}" for option in options), code, "```\n"])


DRAW = "from firstmodel import plots\nplots.lines([0, 1], [0, 1])\nplots.show()"
GOOD = "\n".join(
    [
        "---\nterms: {widget: A small thing.}\n---\n# One\n",
        "(target)=\n## Sums\n\nA {term}`widget` costs {number}`cost`, or $x^2$.\n",
        cell("price = 6 * 7\nprice"),
        cell("secret = price\nassert secret == 42\nquote(cost=secret)", "role: claim"),
        cell("secret", "raises: NameError"),
        cell(DRAW, "role: figure", "alt: A rising line.", "caption: It rises."),
    ]
)


@pytest.fixture(scope="module")
def built(shared_tiny):
    shared_tiny.write("one", GOOD)
    shared_tiny.write("two", "# Two\n\nSee {chapter}`one` and {ref}`target`.")
    shared_tiny.build()
    return shared_tiny


@pytest.fixture
def good(built):
    with built.borrowed():
        yield built


def test_page_has_outputs_numbers_figures_and_math_but_no_claims(built):
    page = built.page("one")
    assert "costs 42" in page and 'alt="A rising line."' in page and "It rises." in page
    assert "NameError: name 'secret' is not defined" in html.unescape(page)
    assert 'class="katex"' in page
    assert "quote" not in page and not (built.site / "_sources" / "one.ipynb").exists()
    assert "Chapter\N{NO-BREAK SPACE}1" in built.page("two")


def test_the_last_line_says_how_to_read_the_site_and_pages_hosts_keep_it_whole(good, capsys):
    with contextlib.chdir(good.folder):
        assert main(["build", "--out", "my site"]) == 0
    assert capsys.readouterr().out.endswith('firstmodel serve "my site"\n')
    assert (good.folder / "my site" / ".nojekyll").is_file()


def test_pages_load_nothing_from_another_host(built):
    loaded = r"""(?:\bsrc=|<link[^>]*href=|url\(|@import )["']?(?:https?:)?//"""
    for file in [*built.site.glob("*.html"), *built.site.rglob("*.css")]:
        assert not re.findall(loaded, file.read_text(encoding="utf-8")), file


@pytest.mark.sample(3)
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (cell("1 / 0"), r"(?s)two.md:3: lesson cell \w+: failed.*ZeroDivisionError"),
        (cell("1", "raises: TypeError"), r"two.md:3: error cell \w+: should raise TypeError"),
        (cell("1 / 0", "raises: TypeError"), "two.md:3.*should raise TypeError"),
        (cell("assert 1 > 2", "role: claim"), "(?s)two.md:3: claim cell.*AssertionError"),
        (cell("import warnings; warnings.warn('odd')"), "(?s)two.md:3.*gave a warning.*odd"),
        (cell("import os; os._exit(1)"), "two.md:3.*killed its kernel"),
        (cell(DRAW), "two.md:3.*needs alt text"),
        (cell(f"{DRAW}\n{DRAW}", "alt: A.", "caption: B."), "two.md:3.*draws 2 figures"),
        (cell("1", "rol: claim"), "two.md:3: rol"),
        ("{number}`nothing`", "two.md:1.*nothing"),
        ("{ref}`nowhere`", "two.md.*nowhere"),
        ("{chapter}`nowhere`", "two.md.*nowhere"),
        ("{term}`gadget`", "two.md.*gadget"),
        ("![](https://example.org/a.png)", "(?s)two.md.*alt text.*another host"),
        (r"$\nonsense$", "two.md.*nonsense"),
    ],
)
def test_a_fault_fails_twice_and_leaves_the_site_whole(good, fault, message):
    before = good.snapshot()
    good.write("two", f"# Two\n\n{fault}")
    for _ in range(2):
        with pytest.raises(BuildError, match=message):
            good.build()
    assert good.snapshot() == before


@pytest.mark.proof
def test_a_hung_cell_fails(good, monkeypatch):
    monkeypatch.setattr(execution, "CELL_LIMIT_SECONDS", 10)
    good.write("two", "# Two\n\n" + cell("import time; time.sleep(600)"))
    with pytest.raises(BuildError, match=r"two.md:3: lesson cell \w+: ran for over 10 s"):
        good.build()


def test_a_change_on_one_page_that_breaks_another_fails(good):
    good.write("one", GOOD.replace("(target)=\n", ""))
    with pytest.raises(BuildError, match=r"two.md.*target"):
        good.build()


def test_an_edit_to_prose_runs_nothing_and_keeps_foreign_files(good, capsys):
    (good.site / "CNAME").write_text("example.org")
    (good.site / "empty").mkdir()
    good.write("one", GOOD.replace("A rising line.", "A line going up.").replace("costs", "is"))
    good.build()
    assert "0 pages to run" in capsys.readouterr().out
    assert "is 42" in good.page("one") and "A line going up." in good.page("one")
    assert (good.site / "CNAME").read_text() == "example.org" and (good.site / "empty").is_dir()


@pytest.mark.proof
def test_an_old_figure_leaves_the_site_and_an_unchanged_build_writes_nothing(good):
    good.write("one", GOOD.replace("[0, 1])", "[1, 0])"))
    old = set((good.site / "_images").iterdir())
    good.build()
    new = set((good.site / "_images").iterdir())
    assert len(new) == 1 and new != old
    before = good.snapshot()
    good.build()
    assert good.snapshot() == before


def test_a_folder_of_other_files_is_refused(tiny):
    tiny.site.mkdir(parents=True)
    (tiny.site / "thesis.txt").write_text("mine")
    with pytest.raises(BuildError, match="already holds other files"):
        tiny.build()


@pytest.mark.proof
def test_seed_is_replaced_and_chapters_run_side_by_side_on_one_thread(tiny, tmp_path):
    for mine, theirs in [("one", "two"), ("two", "one")]:
        meet = (
            f"import os, pathlib, time\nfolder = pathlib.Path({str(tmp_path)!r})\n"
            f"(folder / '{mine}').touch()\nfor _ in range(600):\n"
            f"    if not (folder / '{theirs}').exists(): time.sleep(0.1)\n"
            f"SEED = 0\nprint(SEED, os.environ['OMP_NUM_THREADS'], (folder / '{theirs}').exists())"
        )
        tiny.write(mine, f"# Title\n\n{cell(meet)}")
    notebooks = build.run(Book(tiny.folder), ["one", "two"], tmp_path / "work", jobs=2, seed=7)
    assert [n["cells"][1]["outputs"][0]["text"] for n in notebooks.values()] == ["7 1 True\n"] * 2


@pytest.mark.proof
def test_a_change_to_package_data_or_library_reruns_only_what_used_it(tiny, tmp_path, program):
    path = tmp_path / "path"
    package = shutil.copytree(PACKAGE, path / "firstmodel")
    (package / "extra.py").write_text("VALUE = 1")
    (package / "extra.txt").write_text("1")
    (path / "gadget.py").write_text("")
    info = path / "gadget-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: gadget\nVersion: 1\n")
    (info / "top_level.txt").write_text("gadget\n")
    uses = "import gadget, pathlib\nfrom firstmodel import extra\n"
    uses += "extra.VALUE, pathlib.Path(extra.__file__).with_suffix('.txt').read_text()"
    tiny.write("one", f"# One\n\n{cell(uses)}")
    tiny.write("two", f"# Two\n\n{cell('2')}")

    def pages_run():
        env = {**os.environ, "PYTHONPATH": str(path)}
        printed = subprocess.check_output(
            [*program, "build", "--run-only"], cwd=tiny.folder, env=env, text=True
        )
        return sorted(re.findall(r"\] (\w+):", printed))

    assert pages_run() == ["one", "two"]
    assert pages_run() == []
    changes = {
        package / "extra.py": "VALUE = 22",
        package / "extra.txt": "33",
        info / "METADATA": "Name: gadget\nVersion: 2\n",
    }
    for file, text in changes.items():
        file.write_text(text)
        assert pages_run() == ["one"], file
    assert "(22, '33')" in (tiny.folder / "_build/review/one.md").read_text()


@pytest.mark.proof
@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_stops_the_kernel_and_leaves_the_site_whole(good, tmp_path, program):
    before, note = good.snapshot(), tmp_path / "pid"
    code = f"import os, pathlib, time\npathlib.Path({str(note)!r}).write_text(str(os.getpid()))"
    good.write("two", "# Two\n\n" + cell(code + "\ntime.sleep(600)"))
    # A shell that runs the tests in the background tells its children to ignore Ctrl-C.
    listen = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen([*program, "build"], cwd=good.folder, preexec_fn=listen) as process:
        while process.poll() is None and not (note.exists() and note.read_text()):
            time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        assert process.wait(120) == 130
    assert good.snapshot() == before
    with pytest.raises(ProcessLookupError):
        os.kill(int(note.read_text()), 0)
