"""The transformer in the page gives what the chapter's own classes give in PyTorch."""

import ast
import json

import pytest
import torch
from playwright.sync_api import expect

from firstmodel.publishing.render import assets

pytestmark = pytest.mark.site

WEIGHTS = "**/_static/shared/model-*.json"
READ_LINES = """
    import fs from "node:fs";
    import { readTokens } from "./src/figures/parts/transformer.js";
    const [model, lines] = JSON.parse(fs.readFileSync(0, "utf8"));
    console.log(JSON.stringify(lines.map((tokens) => readTokens(model, tokens))));
"""


class Trained:
    """The classes from the chapter's lessons, with the weights that the page would fetch."""

    def __init__(self, book, site, shared):
        self.names = {"torch": torch, "nn": torch.nn}
        for cell in book["attention"].cells:
            if cell.role == "lesson":
                body = ast.parse(cell.source).body
                body = [each for each in body if isinstance(each, ast.FunctionDef | ast.ClassDef)]
                exec(compile(ast.Module(body, []), cell.id, "exec"), self.names)
        self.vocabulary = shared["vocabulary"]
        self.data = json.loads((site / shared["model"]["file"]).read_text(encoding="utf-8"))
        self.model = self.names["Transformer"]()
        self.model.load_state_dict({k: torch.tensor(v) for k, v in self.data["weights"].items()})
        self.weigh = self.names["attention_weights"]

    def tokens(self, line):
        return [self.vocabulary.index(character) for character in line]

    def read(self, line):
        """Return the attention, as (blocks, heads, looking, looked at), and the next chances."""
        found = []

        def weigh_and_keep(queries, keys):
            found.append(self.weigh(queries, keys))
            return found[-1]

        self.names["attention_weights"] = weigh_and_keep
        with torch.no_grad():
            chances = self.model(torch.tensor([self.tokens(line)]))[0, -1].softmax(dim=-1)
        return torch.cat(found), chances

    def assert_gives(self, line, reading, within):
        attention, chances = self.read(line)
        assert reading["chances"] == pytest.approx(chances.tolist(), abs=within)
        shares = [x for block in reading["attention"] for head in block for r in head for x in r]
        unmasked = attention[..., torch.ones(len(line), len(line)).tril().bool()]
        assert shares == pytest.approx(unmasked.flatten().tolist(), abs=within)


class Figure:
    def __init__(self, reader, book, site):
        self.tab, self.says = reader.open("attention").tab, reader.hears
        self.cell = self.tab.locator('[data-interactive="attention"]')
        self.shared = json.loads(self.cell.get_attribute("data-shared"))
        self.cell.scroll_into_view_if_needed()
        self.trained = Trained(book, site, self.shared)
        self.line = self.cell.get_by_label("Your line")
        self.tiles = self.cell.locator(".fig-looked-at button:visible")
        self.offers = self.cell.locator(".fig-next button")

    def button(self, name):
        return self.cell.get_by_role("button", name=name, exact=True)

    def press(self, control, *keys):
        control.focus()
        for key in keys:
            self.tab.keyboard.press(key)

    def choose(self, group, number):
        return self.cell.get_by_role("group", name=group, exact=True).get_by_text(str(number))

    def assert_shows(self, line, block=None, head=None, looking=-1):
        block = self.shared["start"]["block"] if block is None else block
        head = self.shared["start"]["head"] if head is None else head
        signs = line.replace(" ", "␣").replace("\n", "↵")
        expect(self.tiles.locator("b")).to_have_text(list(signs))
        attention, chances = self.trained.read(line)
        shares = attention[block, head, looking, : looking % len(line) + 1]
        for tiles, wanted in [(self.tiles, shares), (self.offers, chances.topk(6).values)]:
            texts = tiles.locator("small").all_text_contents()
            shown = [int(text.removesuffix("%")) / 100 for text in texts if text]
            assert shown == pytest.approx(wanted.tolist(), abs=0.008)

    def likeliest(self, line):
        return self.trained.vocabulary[self.trained.read(line)[1].argmax()]


@pytest.fixture
def figure(reader, book, site):
    return Figure(reader, book, site)


def test_the_numbers_are_pytorchs(figure):
    trained = figure.trained
    lines = ["q", "KING:\nWhat, ho", "Now is the winter of our discont"]
    given = json.dumps([trained.data, [trained.tokens(line) for line in lines]])
    script = " ".join(READ_LINES.split())
    readings = json.loads(assets.node("--input-type=module", "--eval", script, stdin=given))
    for line, reading in zip(lines, readings, strict=True):
        trained.assert_gives(line, reading, within=1e-4)
    # The opening line was read before the weights were rounded.
    trained.assert_gives(figure.shared["start"]["line"], figure.shared["reading"], within=0.003)


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "touch"])
def test_by_pointer_and_what_it_downloads(new_reader, book, site, host, phone):
    host.sent.clear()
    figure = Figure(new_reader(phone=phone), book, site)
    line = figure.shared["start"]["line"]
    figure.assert_shows(line)
    assert not [path for path, _ in host.sent if "shared/" in path]

    def press(control):
        return control.tap() if phone else control.click()

    for control in (figure.choose("Block", 2), figure.choose("Head", 3), figure.tiles.nth(9)):
        press(control)
    figure.assert_shows(line, block=1, head=2, looking=9)
    press(figure.offers.first)
    longer = line + figure.likeliest(line)
    expect(figure.line).to_have_value(longer)
    figure.assert_shows(longer, block=1, head=2)
    press(figure.button("Undo"))
    figure.assert_shows(line, block=1, head=2)
    assert sum("shared/" in path for path, _ in host.sent) == 1
    assert not [path for path, _ in host.sent if path.endswith(".wasm")]


def test_by_keyboard(figure):
    figure.press(figure.line, "ControlOrMeta+a", *"Ay,", "Enter", *"my")
    line = "Ay,\nmy"
    figure.assert_shows(line)
    figure.tab.keyboard.press("Tab")
    for _ in range(2):  # The focus stays on the likeliest character.
        figure.tab.keyboard.press("Enter")
        line += figure.likeliest(line)
        figure.assert_shows(line)
    figure.press(figure.choose("Head", 4), "Space", "Tab", "ArrowLeft", "ArrowLeft")
    expect(figure.tiles.nth(len(line) - 3)).to_be_focused()
    figure.assert_shows(line, head=3, looking=-3)
    figure.press(figure.tiles.nth(len(line) - 3), *["ArrowLeft"] * 10)
    figure.says("head 4, “A” looks most at itself (100%).")


def test_sampling_follows_the_chances(figure):
    chances = figure.trained.read("my ")[1]
    for token in chances.topk(3).indices:
        figure.line.fill("my ")
        figure.assert_shows("my ")
        roll = (chances[:token].sum() + chances[token] / 2).item()
        figure.tab.evaluate("roll => { Math.random = () => roll }", roll)
        figure.button("Sample one").click()
        expect(figure.line).to_have_value("my " + figure.trained.vocabulary[token])


def test_it_says_what_it_did_not_read(figure):
    figure.line.fill("<b>café 🙂")
    figure.says("not in the model’s vocabulary: “<”, “>”, “é”, “🙂”.")
    expect(figure.cell.locator(".fig-unread")).to_contain_text("“é”")
    figure.assert_shows("bcaf ")
    line = "Friends, Romans, countrymen, lend me your"
    figure.line.fill(f"{line}#")
    figure.says("“#”. It reads only the last 32, and cannot see 9 earlier characters.")
    figure.assert_shows(line[-32:])
    figure.line.fill("0124567")
    figure.says("“5” and 2 more. Type a line.")
    expect(figure.tiles).to_have_count(0)
    figure.press(figure.offers.first, "Enter")
    expect(figure.line).to_have_value("0124567")


def test_a_failed_download_is_reported_and_tried_again(figure, problems):
    figure.tab.route(WEIGHTS, lambda route: route.abort())
    figure.line.fill("O")
    figure.says("The model could not be loaded.")
    expect(figure.tiles).to_have_count(0)
    figure.tab.unroute(WEIGHTS)
    figure.line.fill("O, ")
    figure.assert_shows("O, ")
    problems.clear()
