"""The page of `explain --html`, in real Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, command, tmp_path):
    problems = []

    def show(*arguments, **context):
        command("explain", *arguments, "--html", tmp_path / "page.html")
        page = browser.new_page(**context)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or problems.append(request.url))
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield show
    assert not problems


def test_buttons_keys_and_slider(show):
    page = show(4)
    page.click("#forward")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#note")).to_contain_text("Refuse 2,1: attacked by the queen at 1,1")
    expect(page.locator("#working")).to_contain_text("sums[1 + 0 = 1]")
    page.click("#back")
    expect(page.locator("#note")).to_contain_text("Place 1,1")
    page.click("#solution")
    expect(page.locator("#note")).to_contain_text("solution 1")
    page.keyboard.press("4")
    expect(page.locator("#note")).to_contain_text("solution 1")
    expect(page.locator("#arrays")).to_contain_text("unattacked")
    expect(page.locator("#board .queen")).to_have_count(4)
    page.locator("#slider").fill("0")
    expect(page.locator("#board .queen")).to_have_count(0)
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Pause")
    page.click("#play")
    expect(page.locator("#play")).to_have_text("Play")


def test_every_method_holds_all_of_eight(show):
    page = show(8)
    for method in ("board", "arrays", "pairwise", "bitmask"):
        page.get_by_role("button", name=method).click()
        page.keyboard.press("End")
        expect(page.locator("#counts")).to_contain_text("1, 8, 42, 140, 344, 568, 550, 312, 92")
        expect(page.locator("#note")).to_contain_text("complete")
    page.select_option("#speed", "1200")
    page.click("#play")
    expect(page.locator("#play")).to_have_text("Play", timeout=120_000)
    expect(page.locator("#counts")).to_contain_text("Solutions: 92")


def test_the_mistake_ends_on_its_cure(show):
    page = show(6, "--method", "flags")
    page.keyboard.press("End")
    expect(page.locator("#note")).to_contain_text("The cure")


def test_pointing_shows_both_diagonals(show):
    page = show(8, "--queen", "1,1", "--block", "2,5")
    page.hover('[data-square="21"]')
    expect(page.locator("#pointer")).to_contain_text("2 + 5 = 7")
    expect(page.locator("#pointer")).to_contain_text("2 - 5 + 7 = 4")
    expect(page.locator("#board .guide")).to_have_count(2)


@pytest.mark.parametrize("n", [0, 1, 8, 16])
def test_a_dark_phone(show, n):
    page = show(n, "--limit", "200", viewport={"width": 360, "height": 740}, color_scheme="dark")
    page.keyboard.press("End")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 23, 27)"
    expect(page.locator("#play")).to_be_in_viewport()
