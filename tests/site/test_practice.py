"""Questions, predictions, explanations, shuffled lines and review, on a tiny book in Chromium."""

import functools
import http.server
import threading
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.site

MONDAY = datetime(2027, 3, 1, 23, 30)


@pytest.fixture(scope="module")
def address(shared_tiny):
    toc = shared_tiny.folder / "_toc.yml"
    pages = "{file: review}, {file: progress}, {file: glossary}"
    toc.write_text(toc.read_text().replace("{file: glossary}", pages))
    shared_tiny.write("review", "# Review\n\n```{review}\n```")
    shared_tiny.write("progress", "# Progress\n\n```{progress}\n```")
    front = "---\nbrowser: true\n---\n"
    shared_tiny.write_practice("# Write double here.", "# Paste add_them here.", front)
    shared_tiny.build()
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=shared_tiny.site)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def new_tab(browser, address, problems):
    contexts = []

    def make(**options):
        contexts.append(browser.new_context(base_url=address, **options))
        tab = contexts[-1].new_page()
        tab.on("pageerror", lambda error: problems.append(str(error)))
        tab.clock.set_system_time(MONDAY)
        tab.goto("one.html")
        return tab

    yield make
    for context in contexts:
        context.close()


@pytest.fixture
def tab(new_tab):
    return new_tab()


def choose(tab, question, words):
    tab.locator(f"#question-{question} .fm-choice > button", has_text=words).click()


def review_on(tab, days_later):
    tab.clock.set_system_time(MONDAY + timedelta(days=days_later))
    tab.goto("review.html")
    return tab.locator(".fm-due")


def test_each_choice_brings_its_own_reply_with_no_python(tab):
    asked = []
    tab.on("request", lambda request: asked.append(request.url))
    choose(tab, "joined", "4")
    expect(tab.locator(".fm-reply:visible")).to_have_text("No. Text is no number.")
    choose(tab, "joined", "TypeError")
    expect(tab.locator("[data-shown=right] .fm-reply")).to_contain_text("does not guess")
    tab.reload()
    expect(tab.locator(".fm-reply:visible")).to_have_text("No. Text is no number.")
    assert not [url for url in asked if "/python/" in url]


def test_an_output_waits_for_its_prediction(tab):
    output, meaning = tab.locator(".fm-predict .cell_output"), tab.get_by_text("Parentheses would")
    expect(tab.locator(".fm-predict")).to_be_hidden()
    expect(meaning).to_be_hidden()
    choose(tab, "order", "20")
    choose(tab, "order", "14")
    tab.reload()
    expect(output).to_be_visible()
    expect(meaning).to_be_visible()
    expect(tab.locator("[data-yours] > button")).to_have_text("20")


def test_an_explanation_is_kept_as_text_and_then_compared(tab):
    model, words = tab.get_by_text("It changes the result."), "<b>Times</b> goes first"
    tab.get_by_role("button", name="Compare").click()
    expect(tab.get_by_text("Try first")).to_be_visible()
    expect(model).to_be_hidden()
    tab.get_by_label("Why does the order matter?").fill(words)
    tab.get_by_role("button", name="Compare").click()
    tab.reload()
    expect(model).to_be_visible()
    expect(tab.get_by_label("Why does the order matter?")).to_have_value(words)


def test_without_scripts_the_answers_are_folded(new_tab):
    tab = new_tab(java_script_enabled=False)
    expect(tab.get_by_text("Fourteen is.")).to_be_hidden()
    tab.locator("#question-size summary").click()
    expect(tab.get_by_text("Fourteen is.")).to_be_visible()


@pytest.mark.parametrize("how", ["tap", "keyboard"])
def test_shuffled_lines_are_put_in_order(new_tab, how):
    tab = new_tab(has_touch=True, viewport={"width": 375, "height": 700})
    lines = ["def add_them", "total = 0", "for number", "total += number", "return total"]
    verdict = tab.locator(".fm-puzzle > [role=status]")

    def press(*texts):
        for text in texts:
            line = tab.locator(".fm-lines button", has_text=text)
            line.tap() if how == "tap" else line.press("Enter")

    tab.locator(".fm-puzzle summary").click()  # The step's two lines make no puzzle.
    expect(tab.locator(".fm-lines button")).to_have_count(5)
    press(*lines[:3], lines[4], lines[3])
    expect(verdict).to_contain_text("for 3 lines, and then differs")
    press(lines[4], lines[4])
    expect(verdict).to_contain_text("That is the solution’s order")
    tab.evaluate("delete Navigator.prototype.clipboard")  # As on a site with no HTTPS.
    tab.get_by_role("button", name="Copy the code").click()
    copied = tab.get_by_label("Text to copy").input_value().splitlines()
    assert all(text in line for text, line in zip(lines, copied, strict=True))


def test_review_brings_a_missed_question_back_sooner_and_then_waits_longer(tab):
    choose(tab, "joined", "4")
    expect(review_on(tab, 5)).to_contain_text("No chapter is finished")
    tab.clock.set_system_time(MONDAY)
    tab.goto("one.html")
    choose(tab, "size", "even")
    expect(review_on(tab, 0)).to_contain_text("return on Tuesday, March 2")
    expect(review_on(tab, 1)).to_have_text("1 question due.")
    choose(tab, "joined", "TypeError")
    tab.get_by_role("button", name="Next question").click()
    expect(tab.locator(".fm-due")).to_contain_text("return on Thursday, March 4")
    expect(review_on(tab, 3)).to_have_text("1 question due.")
    choose(tab, "size", "even")
    expect(review_on(tab, 4)).to_have_text("1 question due.")
    choose(tab, "joined", "22")
    choose(tab, "joined", "TypeError")  # Only the first try counts.
    expect(review_on(tab, 9)).to_have_text("1 question due.")
    expect(review_on(tab, 10)).to_have_text("2 questions due.")
    expect(tab.locator("#question-joined .katex")).to_be_visible()


def test_a_ticked_chapter_is_reviewed_and_a_failed_load_can_be_retried(tab):
    review_on(tab, 0)
    tab.route("**/one.html", lambda route: route.abort())
    tab.get_by_label("1. One").check()
    expect(tab.get_by_role("alert")).to_contain_text("could not be loaded")
    tab.unroute("**/one.html")
    tab.get_by_role("button", name="Try again").click()
    expect(tab.locator(".fm-due")).to_have_text("2 questions due.")
    expect(tab.locator(".fm-choice > button").first).to_be_visible()


def test_answers_travel_in_the_work_file_and_two_explanations_are_both_kept(new_tab):
    first, second = new_tab(), new_tab()
    choose(first, "joined", "4")
    choose(first, "size", "even")
    for tab, words in [(first, "From the laptop."), (second, "From the phone.")]:
        tab.locator("textarea").fill(words)
        tab.goto("progress.html")
    with first.expect_download() as saved:
        first.get_by_role("button", name="Save to a file").click()
    for said in ("Added 3 answers to questions.", "already here"):
        second.locator("input[type=file]").set_input_files(saved.value.path())
        expect(second.locator(".fm-message")).to_contain_text(said)
    expect(review_on(second, 1)).to_have_text("1 question due.")
    second.goto("one.html")
    kept = second.locator("textarea").input_value().split("\n\n")
    assert sorted(kept) == ["From the laptop.", "From the phone."]


def test_a_run_keeps_a_prediction_waiting_and_a_step_takes_earlier_answers(tab):
    tab.locator(".fm-cell:has(#question-order) .fm-run").click()
    expect(tab.get_by_text("Choose what you expect")).to_be_visible()
    expect(tab.locator(".fm-predict .fm-output")).to_be_hidden()
    choose(tab, "order", "24")
    expect(tab.locator(".fm-predict .fm-output")).to_have_text("14")

    paste, step = tab.get_by_role("button", name="Paste my answers"), tab.locator(".fm-turn")
    paste.click()
    expect(step).to_contain_text("First write add_them")
    mine = 'def add_them(xs): return "$&"\ncheck("add-them", add_them)'
    tab.locator(".fm-exercise .cm-content").click()
    tab.keyboard.press("ControlOrMeta+a")
    tab.keyboard.insert_text(mine)
    paste.click()
    expect(step.locator(".cm-content")).to_contain_text('return "$&"check("double-it", double)')
