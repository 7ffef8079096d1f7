"""The page of `explain --html`, in real Chromium."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def show(new_page, command, tmp_path):
    problems = []

    def show(*arguments, **context):
        command("explain", *arguments, "--html", tmp_path / "page.html")
        page = new_page(**context)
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
    # This replay is too long to end by itself between the two steps.
    page = show(8)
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
    expect(page.locator("#play")).to_have_text("Play")
    expect(page.locator("#counts")).to_contain_text("Solutions: 92")


def test_the_mistake_ends_on_its_cure(show):
    page = show(6, "--method", "flags")
    page.keyboard.press("End")
    expect(page.locator("#note")).to_contain_text("The cure")


def test_pointing_shows_both_diagonals(show):
    page = show(8, "--queen", "1,1", "--block", "2,5")
    page.hover('[data-square="3,6"]')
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


METHODS = ("board", "arrays", "pairwise", "bitmask")


def test_a_refusal_by_the_board_itself_shows_its_reason(show):
    page = show(8, "--queen", "b4", "--block", "1,1")
    for method in METHODS:
        page.get_by_role("button", name=method).click()
        page.locator("#slider").fill("1")
        expect(page.locator("#working")).to_contain_text("blocked")
        expect(page.locator("#arrays")).to_contain_text("ruled out in row 1")
        page.locator("#slider").fill("2")
        expect(page.locator("#working")).to_contain_text("given queen at 5,2")
    expect(page.locator("#legend")).to_have_text("A faint queen is given. A filled square is blocked.")


def test_switching_method_keeps_the_moment(show):
    page = show(8)
    page.locator("#slider").fill("5000")
    while "Refuse" not in page.inner_text("#note"):
        page.keyboard.press("ArrowRight")
    note, counts, position = (page.inner_text(part) for part in ("#note", "#counts", "#position"))
    for key in "2413":
        page.keyboard.press(key)
        expect(page.locator("#counts")).to_have_text(counts)
        assert (page.inner_text("#note")[:10], page.inner_text("#position")) == (note[:10], position)
    page.keyboard.press("5")
    expect(page.locator("#note")).to_contain_text("as it goes astray at step 31")
    page.keyboard.press("2")
    page.reload()
    expect(page.locator("#position")).to_have_text(position)
    page.keyboard.press("End")
    for key in "413":
        page.keyboard.press(key)
        expect(page.locator("#counts")).to_contain_text("Solutions: 92")


def test_the_mistaken_page_says_what_the_terminal_says(show, command):
    page = show(6, "--method", "flags")
    page.click("#mistake")
    freed = page.inner_text("#note").count("which is still")
    assert freed > 0
    expect(page.locator("#arrays .wrong")).to_have_count(freed)
    page.keyboard.press("End")
    expect(page.locator("#counts")).to_contain_text("Solutions: 0")
    (verdict,) = [line for line in command("explain", 6, "--method", "flags").splitlines() if "Left to run" in line]
    expect(page.locator("#note")).to_contain_text(verdict)
    page = show(1, "--mistake", "no-column")
    page.keyboard.press("End")
    expect(page.locator("#note")).to_contain_text("no harm")
    expect(page).to_have_title("1 queen, step by step")


def test_the_keyboard_reaches_everything(show):
    page = show(8)
    page.get_by_role("button", name="flags").focus()
    for key in ("Tab", "ArrowDown", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#pointer")).to_contain_text("1 + 2 = 3")
    page.focus("#forward")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Play")
    page.focus("#speed")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#position")).to_contain_text("2 /")


def test_a_phone_shows_the_answer_to_a_tap_and_keeps_still(show):
    page = show(12, viewport={"width": 360, "height": 640}, has_touch=True)
    page.tap('[data-square="2,2"]')
    footer, pointer, controls = (page.locator(part).bounding_box() for part in ("footer", "#pointer", "#controls"))
    assert pointer["y"] >= 0 and pointer["y"] + pointer["height"] <= footer["y"]
    for position in ("9", "1000", "19999"):
        page.locator("#slider").fill(position)
        assert page.locator("#controls").bounding_box() == controls
        assert page.locator("#slider").bounding_box()["width"] > 300
        assert page.eval_on_selector("#note", "note => note.scrollHeight <= note.clientHeight")
    expect(page.locator("#found")).to_contain_text("of 14200")
    expect(page.locator("#found")).to_be_in_viewport()


def test_every_view_of_a_long_search_ends_at_the_same_step(show):
    page = show(12)
    page.keyboard.press("End")
    for key in "4132":
        page.keyboard.press(key)
        expect(page.locator("#position")).to_have_text("20000 / 20000")
        expect(page.locator("#found")).to_have_text("Solutions: 8 of 14200")


@pytest.mark.parametrize(("mistake", "note"), [("extra-row", "do not count"), ("stops-at-attack", "would refuse 2,2")])
def test_a_mistake_is_marked_where_it_goes_astray(show, mistake, note):
    page = show(4, "--mistake", mistake)
    expect(page.locator("#warning")).to_contain_text("Left to run, it counts 0")
    page.click("#mistake")
    expect(page.locator("#note")).to_contain_text(note)
    expect(page.locator("#found")).to_have_text("Solutions: 0 of 2")
    assert page.locator("#board .bad").count() > 0


def test_the_address_is_followed_and_seldom_written(show):
    page = show(8)
    for address, position in (("#pairwise-70", 70), ("#arrays-5.5", 5), ("#%zz", 0), ("#board-9999999999", 17776)):
        page.evaluate("address => { location.hash = address }", address)
        expect(page.locator("#position")).to_have_text(f"{position} / 17776")
    page.keyboard.press("Home")
    page.evaluate("() => { window.calls = 0; history.replaceState = () => calls++ }")
    page.evaluate(
        "for (let i = 0; i < 300; i++) document.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight'}))"
    )
    assert page.evaluate("calls") <= 2
    page.reload()
    expect(page.locator("#position")).to_have_text("300 / 17776")
    page.click("#play")
    page.wait_for_function("slider.value > 302")
    page.reload()
    assert int(page.input_value("#slider")) > 302


def test_after_a_click_the_keys_do_what_the_footer_says(show):
    page = show(8)
    for position, target in enumerate(("#back", '[data-square="2,2"]', "#methods button"), 1):
        page.click(target, force=True)
        page.keyboard.press("ArrowRight")
        expect(page.locator("#position")).to_contain_text(f"{position} /")
    page.click("#forward")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Pause")


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360), (844, 390), (1280, 620)])
def test_the_board_and_its_controls_fit_the_window_together(show, width, height):
    page = show(8, "--method", "flags", viewport={"width": width, "height": height})
    for key in ("Home", "m", "End"):
        page.keyboard.press(key)
        for part in ("#board", "#note", "#controls", "#slider"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert page.locator("#board").bounding_box()["width"] > 180


def test_a_greyed_button_does_nothing(show):
    page = show(8)
    page.locator("#slider").fill("5000")
    page.keyboard.press("5")
    for button in ("#forward", "#solution", "#mistake"):
        page.click(button, force=True)
    page.keyboard.press("2")
    expect(page.locator("#position")).to_have_text("5000 / 17776")


@pytest.mark.parametrize(("n", "square", "found"), [(9, "1,5", "149 of 352"), (12, "1,7", "7100 of 14200")])
def test_a_mistake_past_the_limit_is_marked(show, n, square, found):
    page = show(n, "--mistake", "half-row", "--limit", "100")
    page.click("#mistake")
    expect(page.locator("#note")).to_contain_text(f"Much later: stop, where the right search would place {square}")
    expect(page.locator("#board .bad")).to_have_attribute("data-square", square)
    expect(page.locator("#found")).to_contain_text(found)


def test_the_board_the_table_and_the_tree_agree_on_a_mistake(show):
    page = show(8, "--method", "flags")
    page.goto(page.url.partition("#")[0] + "#flags-31")
    expect(page.locator("#position")).to_have_text("31 / 31")
    square = page.get_attribute("#board .queen.bad", "data-square")
    expect(page.locator("#note")).to_contain_text(f"Place {square}, although")
    expect(page.locator("#working")).to_have_text(f"{square} marked as attacked = false")
    expect(page.locator("#arrays .wrong b")).to_have_text("0")
    expect(page.locator("#marks")).to_contain_text(f"marked at {square}")


def test_given_queens_are_not_denied(show):
    expect(show(8, "--queen", "b4").locator("#note")).to_contain_text("The search has not begun")
