"""Step through, as a reader uses it."""

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.site, pytest.mark.usefixtures("sample")]

SHARING = "same.append(twice(4))\ngrid = [seen, [8]]\nprint([n for n in seen])"
STUBBORN = "while True:\n    try:\n        while True: n = 1\n    except:\n        pass"


def step_through(cell, name="Step through"):
    cell.get_by_role("button", name=name, exact=True).click()
    expect(cell.get_by_role("button", name="Next")).to_be_focused()
    return cell.locator(".fm-trace-says")


def test_by_keyboard_forward_and_back_with_one_list_shown_once(reader):
    cell, keys = reader.open("asking").cell("game"), reader.tab.keyboard
    reader.write(cell, SHARING)
    says = step_through(cell)
    expect(cell.locator("[aria-current]")).to_have_text("same.append(twice(4))")
    for key in ("Enter", "ArrowRight", "Space"):
        keys.press(key)
    expect(says).to_have_text("twice returns 8.")
    expect(cell.locator("[aria-current]")).to_have_text("return 2 * number")
    expect(cell.locator(".fm-call").last).to_contain_text("Inside twicenumber4")
    keys.press("End")
    expect(cell.get_by_label("Output so far")).to_have_text("[8]")
    expect(cell.locator(".fm-kind")).to_have_text(
        ["Aone list with 2 names", "list", "Athe same list as seen", "list"]
    )
    assert not reader.violations(".fm-tracer")
    keys.press("ArrowLeft")
    expect(cell.get_by_label("Output so far")).to_have_text("")
    keys.press("Escape")
    expect(cell.get_by_role("button", name="Step through")).to_be_focused()
    assert reader.run(cell, "seen") == "[]"
    step_through(cell)
    reader.write(reader.cell("lists"), "1 / 0")
    expect(cell.locator(".fm-tracer")).to_have_count(0)
    cell.get_by_role("button", name="Step through").click()
    expect(cell.locator(".fm-controls")).to_contain_text("failed, so this one did not run")


def test_endless_code_questions_and_predictions(reader):
    cell, keys = reader.open("asking").cell("game"), reader.tab.keyboard
    says = step_through(cell)
    for reply in ("Bo", "x"):
        keys.press("End")
        reader.reply(cell, reply)
        expect(cell.get_by_role("button", name="Next")).to_be_focused()
    expect(says).to_contain_text("Line 3 raises ValueError")
    expect(cell.get_by_label("Output so far")).to_have_text("Hello. Name? Bo Times? x")
    keys.press("Escape")

    guessed = reader.cell("guessed")
    guessed.get_by_role("button", name="Step through").click()
    expect(guessed.locator(".fm-reminder")).to_contain_text("Choose what you expect")
    assert guessed.locator(".fm-tracer").count() == 0
    guessed.locator(".fm-choices button").first.click()
    step_through(guessed)

    for endless in (STUBBORN, "while True: pass"):
        reader.write(cell, endless)
        says = step_through(cell)
        keys.press("End")
        expect(says).to_contain_text("stops after 1,000 steps")
        keys.press("Escape")


def test_a_failing_case_on_a_phone(new_reader):
    reader = new_reader(phone=True).open("asking")
    cell = reader.cell("halve-any")
    check = "\nfrom firstmodel import check\ncheck('halve-any', halve)"
    reader.run(cell, f"def halve(x):\n    return x // 2 if x < 99 else x{check}")
    says = step_through(cell, "Step through this case")
    expect(cell.locator("[aria-current]")).to_have_text("halve(300)")
    for _ in range(3):
        cell.get_by_role("button", name="Next").tap()
    expect(says).to_have_text("halve returns 300.")
    expect(cell.get_by_label("Output so far")).to_be_hidden()  # This case prints nothing.
    cell.locator(".fm-trace-calls").evaluate("calls => calls.scrollIntoView({ block: 'center' })")
    expect(cell.get_by_role("button", name="Next")).to_be_in_viewport(ratio=1)
    assert not reader.misfits()
    cell.get_by_role("button", name="Close").tap()
    reader.write(cell, f"def halve(x):\n    return x / 2{check}")
    expect(cell.get_by_role("button", name="Step through this case")).to_be_hidden()
    step_through(cell)
    reader.tab.keyboard.press("End")
    expect(cell.get_by_label("Output so far")).to_contain_text("Correct")
    cell.get_by_role("button", name="Close").tap()
    expect(cell.locator(".fm-solved")).to_be_hidden()
