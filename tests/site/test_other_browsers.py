"""A reader's first minutes in Firefox and in WebKit, which is Safari's engine."""

import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait
from urllib3.exceptions import ReadTimeoutError

from firstmodel.exercises import catalog
from firstmodel.publishing.read.book import Book

pytestmark = pytest.mark.site

PATIENCE_SECONDS = 120  # Only a bound on a hang.
WEBKIT_LAUNCHES = 3
FIREFOX_SETTINGS = {
    "app.update.disabledForTesting": True,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,  # No look-ups of names over HTTPS.
    "toolkit.telemetry.enabled": False,
}
SEVEN = [(-60, -70), (0, -70), (60, -70), (20, 0), (-20, 80)]  # Pixels from the pad's middle.


def installed(program: str) -> str:
    path = shutil.which(program)
    if not path and not os.environ.get("FIRSTMODEL_REQUIRE_BROWSERS"):
        pytest.skip(f"{program} is not installed")
    assert path, f"{program} is not installed"
    return path


@pytest.fixture
def only_our_host(host: Any, monkeypatch: pytest.MonkeyPatch) -> Proxy:
    """Sends requests for any other host to ours, which refuses them."""
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    ours = f"127.0.0.1:{host.server_port}"
    return Proxy({"httpProxy": ours, "sslProxy": ours, "noProxy": ["127.0.0.1"]})


@pytest.fixture
def firefox(only_our_host: Proxy) -> Iterator[WebDriver]:
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox")
    options.proxy = only_our_host
    options.add_argument("-headless")
    for name, value in FIREFOX_SETTINGS.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver"))) as driver:
        yield driver


@pytest.fixture
def screen(monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    command = [installed("Xvfb"), "-displayfd", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        assert server.stdout
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        monkeypatch.setenv("GDK_BACKEND", "x11")
        yield
        server.terminate()


@pytest.fixture
def webkit(only_our_host: Proxy, screen: None, request: pytest.FixtureRequest) -> WebDriver:
    options = webdriver.WebKitGTKOptions()
    options.proxy = only_our_host
    # About one launch in thirty crashes before any page, and its driver then never answers.
    for _ in range(WEBKIT_LAUNCHES):
        service = webdriver.WebKitGTKService(installed("WebKitWebDriver"))
        service.start()
        request.addfinalizer(service.stop)
        config = ClientConfig(service.service_url, timeout=PATIENCE_SECONDS + 10)
        with suppress(ReadTimeoutError):
            driver = webdriver.Remote(service.service_url, options=options, client_config=config)
            request.addfinalizer(driver.quit)
            return driver
    pytest.fail(f"WebKit did not start in {WEBKIT_LAUNCHES} launches")


class Window:
    def __init__(self, driver: WebDriver) -> None:
        self.driver = driver
        driver.implicitly_wait(PATIENCE_SECONDS)

    def find(self, selector: str) -> WebElement:
        """Wait for an element, and bring it clear of the bars at the top."""
        element = self.driver.find_element(By.CSS_SELECTOR, selector)
        scroll = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
        self.driver.execute_script(scroll, element)
        return element

    def run(self, cell: str, source: str, replies: Sequence[str] = ()) -> str:
        """Type over a cell's code, run it, and return what it printed."""
        self.find(f"{cell} .cm-content").click()
        keys = ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL)
        keys.perform()
        self.find(f"{cell} .cm-content").send_keys(source.replace("\n", Keys.RETURN))
        self.find(f"{cell} .fm-run").click()
        for reply in replies:
            self.find(f"{cell} .fm-enter[aria-disabled=false]")
            self.driver.switch_to.active_element.send_keys(reply + Keys.RETURN)
        self.find(f"{cell}:is([data-state=done], [data-state=failed], [data-state=unavailable])")
        return self.find(f"{cell} .fm-output").text


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_reader_runs_solves_reloads_and_draws(
    engine: str, request: pytest.FixtureRequest, host: Any, book: Book
) -> None:
    driver = request.getfixturevalue(engine)
    window = Window(driver)
    driver.get(f"{host.address}{book.docnames['running-code']}.html")
    lesson = ".fm-cell[data-role=lesson]"
    assert "285" in window.run(lesson, "import numpy; print((numpy.arange(10) ** 2).sum())")

    exercise = catalog.of_chapter("running-code")[0]
    cell = f"[data-cell={exercise.id}]"
    check = f"check({exercise.id!r}, {exercise.answer})"
    answer = f"from firstmodel import check\n{exercise.solution.strip()}\n{check}"
    assert not window.find(f"{cell} .fm-solved").is_displayed()
    printed = window.run(cell, answer)
    assert window.find(f"{cell} .fm-solved").is_displayed(), printed

    driver.refresh()
    assert window.find(f"{cell} .fm-solved").is_displayed()
    lines = driver.find_elements(By.CSS_SELECTOR, f"{cell} .cm-line")
    assert [line.get_property("textContent") for line in lines] == answer.splitlines()

    driver.get(f"{host.address}index.html")
    window.find("[data-interactive^=draw]")
    pad = window.find("[data-interactive^=draw] [role=application]")
    pen = ActionChains(driver, duration=0).move_to_element_with_offset(pad, *SEVEN[0])
    pen.click_and_hold()
    for point in SEVEN[1:]:
        pen.move_to_element_with_offset(pad, *point)
    pen.release().perform()
    reading = window.find(".fig-answer")
    WebDriverWait(driver, PATIENCE_SECONDS).until(lambda _: reading.text == "7")


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_reader_replies_and_steps_through(
    engine: str, request: pytest.FixtureRequest, host: Any, book: Book
) -> None:
    driver = request.getfixturevalue(engine)
    window = Window(driver)
    driver.get(f"{host.address}{book.docnames['running-code']}.html")
    lesson = ".fm-cell[data-role=lesson]"
    asking = "import random; n = random.random(); print(n); print(input('A? '), input('B? '), n)"
    drawn, *rest = window.run(lesson, asking, ["yes", ""]).split("\n")
    assert [line.strip() for line in rest] == ["A? yes", "B?", f"yes  {drawn}"]
    window.find(f"{lesson} .fm-trace").click()
    window.find(f"{lesson}[data-tracing] .fm-step").click()
    assert drawn not in window.find(".fm-trace-output").text
    assert window.find(".fm-call dt").text == "n"
