"""Search finds errors, syntax and words, and lands on the paragraph. So do the glossary's links."""

import json

import pytest
from lxml import html
from playwright.sync_api import expect

pytestmark = pytest.mark.site


def search(reader, query):
    box = reader.tab.locator("article .fm-search")
    box.locator("input").fill(query)
    expect(box).not_to_have_attribute("data-state", "searching")
    return box.locator("li a")


@pytest.fixture
def searcher(reader):
    expect(reader.open("search").tab.locator("article .fm-search")).to_have_attribute(
        "data-state", "done"
    )
    return reader


def test_each_error_in_the_clinic_finds_its_entry_first(reader, request):
    errors = (
        reader.open("error-clinic")
        .cells("error")
        .evaluate_all("""(cells) => cells.map(
        (cell) => [cell.closest("section").id, cell.querySelector(".traceback pre").textContent]
    )""")
    )
    assert errors
    request.getfixturevalue("searcher")
    queries = [(entry, " ".join(traceback.split())) for entry, traceback in errors[::3]]
    queries += [
        ("name-is-not-defined", "name 'my_total' is not defined"),
        ("list-index-out-of-range", "list index out of range"),
        ("division-by-zero", "ZeroDivisionError"),
        ("keyerror", "KeyError: 'pear' During handling of this, I gave up"),
    ]
    for entry, query in queries:
        assert search(reader, query).first.get_attribute("href").endswith(f"#{entry}"), query


@pytest.mark.parametrize("query", ["for", "if", "+="])
def test_syntax_lands_on_a_paragraph_or_lesson_that_has_it(searcher, query):
    search(searcher, query).first.click()
    expect(searcher.tab.locator(".fm-run").first).to_be_attached()
    target = searcher.tab.locator("p:target, [data-role=lesson]:target")
    expect(target).to_be_in_viewport()
    assert query in " ".join(target.locator("code, .cm-line").all_text_contents()).split()


def test_words_land_on_their_paragraph(reader, request):
    paragraphs = reader.open("running-code").tab.locator("section > p[id]:not(:has(*))")
    text, anchor = max(
        paragraphs.evaluate_all("all => all.map((p) => [p.textContent, p.id])"),
        key=lambda each: len(each[0]),
    )
    request.getfixturevalue("searcher")
    found = search(reader, " ".join(text.split()[3:12]))
    assert found.first.get_attribute("href").endswith(f"running-code.html#{anchor}")
    marked = search(reader, "k-means").locator("mark").all_text_contents()
    assert {word.lower() for word in marked} == {"k-means"}


def test_a_question_finds_what_its_key_words_do(searcher):
    def addresses(query):
        return search(searcher, query).evaluate_all("links => links.map((link) => link.href)")

    assert addresses("Why is my list so long?") == addresses("list long") != []
    assert addresses("what is it")


def test_a_search_that_fails_says_so_and_can_be_retried(searcher, problems):
    searcher.tab.context.set_offline(True)
    expect(search(searcher, "traceback")).to_have_count(0)
    expect(searcher.tab.get_by_role("alert")).to_contain_text("could not be loaded")
    searcher.tab.context.set_offline(False)
    searcher.tab.get_by_role("button", name="Try again").click()
    expect(searcher.tab.locator("article li a").first).to_be_focused()
    offline = ("ERR_INTERNET_DISCONNECTED", "Failed to load the index chunk")
    problems[:] = [text for text in problems if not any(words in text for words in offline)]


def test_each_glossary_link_lands_on_a_paragraph_with_a_bold_term(site, book):
    glossary = site / f"{book.docnames['glossary']}.html"
    links = html.parse(glossary).xpath("//dd//a[contains(@href, '#defines-')]/@href")
    terms = json.loads((site / "_static/search/shortcuts.json").read_bytes())["terms"]
    for file, _, anchor in (link.partition("#") for link in links):
        [target] = html.parse(glossary.parent / file).xpath("//*[@id=$id]", id=anchor)
        assert target.xpath("ancestor-or-self::p/strong"), f"{file} has no bold for {anchor}"
    assert len(links) == len(terms) > 0
