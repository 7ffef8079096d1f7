"""The playground, in real Chromium, by real keys and clicks, and by what is in the window."""

import gzip
import json
import random
import re

import pytest
import queencount
from playwright.sync_api import expect

LAPTOP, PHONE, SIDEWAYS = ({"width": w, "height": h} for w, h in ((1280, 620), (360, 640), (640, 360)))
SIZES = pytest.mark.parametrize("size", [LAPTOP, PHONE, SIDEWAYS], ids=["laptop", "phone", "sideways"])
PUZZLE = "#regions=3.3.3.4.4_3.3.3.4.1_0.3.2.2.1_0.0.0.2.2_0.0.2.2.2"


@pytest.fixture
def visit(new_page, site_address):
    problems, pages = [], []

    def visit(board="", size=LAPTOP, **context):
        pages.append(page := new_page(viewport=size, **context))
        page.on("pageerror", lambda error: problems.append(error))
        own = (site_address, f"blob:{site_address}", "data:")
        page.on("request", lambda request: request.url.startswith(own) or problems.append(request.url))
        page.goto(site_address + board)
        page.wait_for_selector(".ready")
        return page

    yield visit
    for page in pages:
        page.close()
    assert not problems


def square(page, name):
    return page.locator(f'#board [data-square="{name}"]')


def marked(page, mark):
    return page.locator(f"#board .{mark}")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def sees(page, selector, text=""):
    expect(page.locator(selector)).to_contain_text(text)
    expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


def paste(page, text, button="Check it"):
    page.fill("#text", text)
    press(page, button)


def retype(page, label, *keys):
    page.get_by_label(label, exact=True).click(click_count=3)
    for key in keys:
        page.keyboard.press(key, delay=40)


def test_the_download_is_under_a_megabyte(site):
    assert sum(len(gzip.compress(file.read_bytes())) for file in site.iterdir()) < 1_000_000


def test_clicks_change_the_attacks_the_count_and_the_heat(visit):
    page = visit()
    sees(page, "#tally", "92 solutions")
    expect(square(page, "1,4")).to_have_text("18")
    square(page, "1,4").click()
    sees(page, "#tally", "18 solutions left")
    expect(marked(page, "attacked")).to_have_count(21)
    square(page, "2,5").click()
    sees(page, "#message", "1,4 and 2,5 attack each other")
    expect(marked(page, "clash")).to_have_count(2)
    press(page, "Clear")
    page.get_by_label("Block", exact=True).check()
    square(page, "1,1").click()
    page.wait_for_url("**blocks=1.1")
    page.reload()
    sees(page, "#tally", "88 solutions")


def boards():
    """Sizes have 32 bits in the module, and it has no threads, so each method is compared with the native one."""
    rng = random.Random(1)
    yield from ({"n": n} for n in (1, 2, 3, 9, 12, 15))
    yield from ({"n": 12, "piece": "semiqueen"}, {"n": 13, "torus": True})
    yield from ({"n": 14, "blocks": [[3, 4]]}, {"n": 20, "place": 3})
    yield {"n": 20, "queens": [[row, 2 * row] for row in range(1, 8)]}
    for _ in range(60):
        n, width = rng.choice([(side, side) for side in range(4, 12)] + [(5, 8), (9, 6)])
        squares = rng.sample([[row + 1, column + 1] for row in range(n) for column in range(width)], 12)
        lists = {"queens": squares[: rng.randrange(2)], "blocks": squares[rng.randrange(4, 13) :]}
        piece, pawns = rng.choice(["queen"] * 3 + ["superqueen", "semiqueen"]), squares[2 : rng.choice([2, 2, 3])]
        yield {"n": n, "width": width, "piece": piece, "pawns": pawns, **lists}


def test_the_module_agrees_with_the_native_library(visit):
    page = visit()
    page.evaluate("async () => { window.asker = new (await import('./library.js')).Asker() }")
    for board in boards():
        native = queencount.Board.parse(json.dumps({"base": 1, **board}))
        count, heat, first = (
            page.evaluate("question => asker.ask(question)", {"ask": question, "board": board, "index": 0})
            for question in ("count", "heat", "solution")
        )
        assert int(count) == queencount.count(native), board
        assert list(map(int, heat)) == [count for row in queencount.count_by_square(native) for count in row], board
        assert first.get("isLast") == (int(count) == 1 if int(count) else None), board


@SIZES
def test_an_answer_appears_where_the_user_is_looking(visit, size):
    page = visit(size=size)
    sees(page, "#board")
    for button, text in (("Show a solution", "Solution 1 of 92"), ("Hint", "a queen can go on")):
        expect(page.locator("#count")).to_have_text("92")
        press(page, button)
        sees(page, "#message", text)
        sees(page, "#board")
    retype(page, "Rows", *"21", "Enter")
    sees(page, "#refusal", "from 1 to 20")
    paste(page, "1 2 3 4")
    sees(page, "#verdict", "attack each other")
    sees(page, "#checked")
    paste(page, "what?", "Open as a board")
    sees(page, "#verdict.bad")
    press(page, "New puzzle")
    sees(page, "#message", "has one solution")
    sees(page, "#board")
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


@pytest.mark.parametrize(
    ("board", "reason", "mark", "count"),
    [
        ("#n=6&queens=1.1", "the queen at 1,1 cannot be completed", "bad", 1),
        ("#n=6&queens=a6", "the queen at a6 cannot be completed", "bad", 1),
        ("#n=4&queens=1.1_2.3", "row 3 has no free square", "lit", 4),
        ("#n=5&blocks=1.1_1.2_1.3_1.4_2.1_2.2_2.3_2.4", "2 rows (1, 2) share 1 column (5)", "lit", 13),
        ("#n=8&torus=true", "Pólya", "lit", 0),
    ],
)
def test_no_solution_has_its_reason_at_once(visit, board, reason, mark, count):
    page = visit(board, PHONE)
    sees(page, "#message", reason)
    expect(marked(page, mark)).to_have_count(count)


def test_the_solutions_are_stepped_through(visit):
    page = visit("#queens=b4_d5")
    sees(page, "#tally", "2 solutions left")
    for button, number, first in (("Show a solution", 1, "2,1"), ("Next", 2, "2,7"), ("Previous", 1, "2,1")):
        press(page, button)
        sees(page, "#message", f"Solution {number} of 2")
        expect(square(page, first)).to_have_class(re.compile("shown"))
        expect(page.get_by_role("button", name="Next")).to_be_enabled(enabled=number == 1)
    press(page, "Hide")
    expect(marked(page, "shown")).to_have_count(0)
    square(page, "1,5").click()
    page.wait_for_url("**queens=b4_d5_e8")
    expect(page.locator("#board .edge.bottom")).to_have_text("abcdefgh")


def test_the_heat_map_shows_every_number_and_the_exact_one(visit):
    page = visit("#n=14", PHONE, has_touch=True)
    expect(square(page, "1,7")).to_have_text("37K")
    fits = "cell => cell.textContent && cell.scrollWidth <= cell.clientWidth"
    assert page.eval_on_selector_all("#board .square", f"cells => cells.every({fits})")
    heat = queencount.count_by_square(14)
    page.get_by_label("Look", exact=True).tap()
    square(page, "1,7").tap()
    sees(page, "#readout", f"1,7 or g14: a queen in {heat[0][6]:,} solutions")
    page.keyboard.press("ArrowDown")
    sees(page, "#readout", f"2,7 or g13: a queen in {heat[1][6]:,} solutions")
    expect(marked(page, "queen")).to_have_count(0)


@pytest.mark.parametrize(("rows", "columns"), ["69", "15"])
def test_sides_are_typed_one_after_the_other(visit, rows, columns):
    page = visit()
    retype(page, "Rows", rows, "Tab")
    expect(marked(page, "square")).to_have_count(int(rows) ** 2)
    page.keyboard.press(columns)
    page.keyboard.press("Tab")
    page.wait_for_url(f"**#n={rows}&width={columns}")


def test_only_what_can_work_is_offered(visit):
    page = visit()
    retype(page, "Columns", *"10", "Tab")
    page.locator("[name=piece]").select_option("superqueen")
    sees(page, "#tally", "32 solutions")
    expect(page.get_by_label("Moves go round")).to_be_hidden()
    for board in ("#n=17", "#torus=true", PUZZLE):
        page = visit(board)
        expect(page.locator("#watch")).to_be_hidden()
    for control in ("#tools", "#rules"):
        expect(page.locator(control)).to_be_hidden()
    press(page, "Back to plain queens")
    sees(page, "#tally", "10 solutions")


def test_a_chosen_number_of_pieces_stays(visit):
    page = visit()
    page.get_by_label("Pieces").fill("8")
    page.get_by_label("Pawn").check()
    square(page, "4,4").click()
    sees(page, "#tally", "694 solutions")


def test_every_change_is_undone_and_redone(visit):
    page = visit("#n=6")
    addresses = ["#n=6"]
    for change in (
        lambda: square(page, "1,2").click(),
        lambda: retype(page, "Rows", "7", "Tab"),
        lambda: press(page, "Clear"),
        lambda: press(page, "New puzzle"),
    ):
        change()
        page.wait_for_url(lambda url: not url.endswith(addresses[-1]))
        addresses.append(page.evaluate("location.hash"))
    assert addresses[:4] == ["#n=6", "#n=6&queens=1.2", "#n=7&queens=1.2", "#n=7"]
    for way, index in [("Undo", 3), ("Control+z", 2), ("Meta+z", 1), ("Undo", 0), ("Control+y", 1), ("Redo", 2)]:
        page.keyboard.press(way) if "+" in way else press(page, way)
        page.wait_for_url(f"**{addresses[index]}")
    expect(page.get_by_label("Rows")).to_have_value("7")
    expect(marked(page, "queen")).to_have_count(1)


def test_long_work_says_what_it_is_and_stops_when_the_board_changes(visit):
    page = visit("#n=20&piece=semiqueen")
    sees(page, "#work", re.compile(r"Counting: .*about \d+ \w+ left"))
    retype(page, "Rows", "6", "Tab")
    sees(page, "#tally", "83 solutions")
    expect(page.locator("#progress")).to_be_hidden()


def test_a_module_that_loads_or_fails_says_so_and_then_needs_no_network(new_page, site_address):
    page, held = new_page(), []
    page.route("**/*.wasm", lambda route: held.append(route))
    page.goto(site_address + "#n=20&piece=semiqueen")
    while not held:
        page.wait_for_timeout(20)
    sees(page, "#tally", "Loading")
    held[0].abort()
    sees(page, "#message", "could not be loaded")
    page.unroute("**/*.wasm")
    press(page, "Try again")
    sees(page, "#work", "Counting")
    page.context.route("http://**", lambda route: route.abort())
    retype(page, "Rows", "6", "Tab")
    sees(page, "#tally", "83 solutions")
    assert_a_queen_is_seen(page)
    page.close()


def assert_a_queen_is_seen(page):
    page.uncheck("#reveal")
    empty, dark = (square(page, name).screenshot() for name in ("3,3", "3,4"))
    square(page, "3,3").click()
    expect(marked(page, "queen")).to_have_count(1)
    page.evaluate("document.activeElement.blur()")
    assert len({empty, dark, square(page, "3,3").screenshot()}) == 3


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_forced_colours_leave_the_board_visible(visit, scheme):
    assert_a_queen_is_seen(visit(forced_colors="active", color_scheme=scheme))


@SIZES
def test_the_replay_opens_again_and_every_way_closes_it(visit, size):
    page = visit("#n=6&blocks=1.1", size)
    entries = page.evaluate("history.length")
    for close in (lambda: press(page, "Close"), lambda: page.keyboard.press("Escape"), page.go_back):
        press(page, "Watch the search")
        player = page.frame_locator("#replay iframe")
        player.get_by_role("button", name="Step").click()
        sees(player, "#note", "Refuse 1,1: the square is blocked")
        sees(player, "#board")
        close()
        expect(page.locator("#replay")).to_be_hidden()
        page.wait_for_function("() => history.state === null")
    assert page.url.endswith("#n=6&blocks=1.1") and page.evaluate("history.length") == entries + 1
    page.go_forward()
    sees(page.frame_locator("#replay iframe"), "#board")


def test_the_replay_names_no_option(visit):
    page = visit("#n=9")
    press(page, "Watch the search")
    player = page.frame_locator("#replay iframe")
    player.get_by_role("button", name="Step").press("End")
    expect(player.locator("#note")).to_have_text(re.compile(r"whole search: 352\.$"))


def test_pasted_output_gets_a_drawn_verdict(visit):
    page = visit()
    paste(page, "Solution 1: 2 4 1 3\nSolution 2: 3 2 4 1")
    sees(page, "#verdict.bad", "Invalid: in placement 2, the queens at 1,3 and 2,2")
    expect(page.locator("#checked .queen")).to_have_count(4)
    expect(page.locator("#checked .clash")).to_have_count(2)
    for text, kind, verdict in (
        ("\ufeff[2, 4, 1, 3]\r\n", "good", "Valid."),
        ("15863724", "good", "Valid (read each digit"),
        ("1 5 8 6 3 7 2 4\n" * 92, "bad", "repeats of an earlier placement: 91 of 92"),
        ("92\n", "good", "92 is the right count for this 8 by 8 board"),
        ("Total: 92 solutions.", "good", "92 is the right count"),
        ("12 14,200", "good", "14200 is the right count for this 12 by 12"),
        ("14200", "bad", "which has 92. It is right for an empty 12 by 12"),
    ):
        paste(page, text)
        sees(page, f"#verdict.{kind}", verdict)
    page.check("#against")
    paste(page, "2 4 1 3")
    sees(page, "#verdict", "the board has 8")
    square(page, "1,1").click()
    expect(page.locator("#verdict")).to_be_empty()
    paste(page, "[1, 3, 0, 2]", "Open as a board")
    press(page, "Columns count from 0")
    sees(page, "#tally", "Solved!")


def test_no_refusal_is_a_programmers(visit):
    page = visit()
    json_boards = ['{"n": 8, "blocks": [], "width": "x"}', '{"n": 8, "blocks": [], "size": 3}']
    for text in [*json_boards, "65x70", "2000x3", "21", "*.\n..", "4\n5\n6", "1 2 <img src=//x> 4", "8\nknight"]:
        paste(page, text, "Open as a board")
        sees(page, "#verdict.bad")
        assert not re.search("--|usize|`width`|64", page.inner_text("#verdict")), text
    expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize("end", [".", ").", "?utm_source=x", "&utm_medium=a&fbclid=b"])
def test_a_link_opens_with_what_has_stuck_to_it(visit, end):
    page = visit(f"#n=8&queens=1.4{end}")
    sees(page, "#tally", "18 solutions left")
    expect(page.locator("#message")).to_be_empty()


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("n=99", "from 1 to 20"),
        ("width=x", "from 1 to 20"),
        ("queens=9.9", "off the 8 by 8 board"),
        ("queens=%3Cimg%3E1", "“<img>1” is not a square"),
        ("queen=1.1", "“queen” in the address is no part"),
        ("fixed_by=half-turn", "fixed by a turn"),
        ("piece=rook", "queen, superqueen or semiqueen"),
        ("width=9&torus=true", "a torus must be square"),
    ],
)
def test_a_bad_address_stays_to_be_mended(visit, board, cause):
    page = visit(f"#{board}")
    sees(page, "#tally", "92 solutions")
    sees(page, "#message", cause)
    assert page.url.endswith(f"#{board}")


def test_a_tap_cycles_and_a_drag_marks(visit):
    page = visit(PUZZLE, PHONE, has_touch=True)
    for label in ("region 4, blocked", "region 4, queen", "region 4"):
        square(page, "1,1").tap()
        expect(square(page, "1,1")).to_have_accessible_name(f"Square 1,1, a5, {label}")
    square(page, "2,1").drag_to(square(page, "2,5"))
    expect(marked(page, "blocked")).to_have_count(5)
    square(page, "2,2").drag_to(square(page, "2,3"))
    expect(marked(page, "blocked")).to_have_count(3)
    for left in (5, 0):
        press(page, "Undo")
        expect(marked(page, "blocked")).to_have_count(left)
    touch, box = page.context.new_cdp_session(page), page.locator("#board").bounding_box()
    for kind, shares in (("touchStart", [0.1]), ("touchMove", [0.5]), ("touchMove", [0.9]), ("touchEnd", [])):
        points = [{"x": box["x"] + 9, "y": box["y"] + share * box["height"]} for share in shares]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(marked(page, "blocked")).to_have_count(5)


def test_reasoned_hints_win_an_easy_puzzle(visit):
    page = visit(size=PHONE)
    page.get_by_label("Size").select_option("6")
    page.get_by_label("Difficulty").select_option("Easy")
    press(page, "New puzzle")
    sees(page, "#tally", "0 of 6 queens")
    while not page.locator(".won").count():
        press(page, "Hint")
        sees(page, "#message", re.compile("has one free square left, so|lies in .*, so"))
        assert marked(page, "lit").count()
        before = page.url
        press(page, "Do it")
        page.wait_for_url(lambda url, before=before: url != before)
    sees(page, "#tally", "Solved!")


def test_a_wrong_move_is_named_and_hides_no_solution(visit):
    page = visit(PUZZLE)
    press(page, "Show a solution")
    sees(page, "#message", "the only solution")
    right, wrong = (marked(page, kind).first.get_attribute("data-square") for kind in ("shown", "square:not(.shown)"))
    for name, clicks, move in ((wrong, 2, "queen"), (right, 1, "mark")):
        square(page, name).click(click_count=clicks)
        press(page, "Show a solution")
        sees(page, "#message", f"the only solution. Your move on {name} does not fit it")
        expect(marked(page, "shown")).to_have_count(5)
        press(page, "Hint")
        sees(page, "#message", f"Take back the {move} on {name}")
        press(page, "Do it")


def test_a_second_tap_lands_on_the_same_button_or_on_none(visit):
    page = visit(size=PHONE, has_touch=True)

    def middle(name):
        box = page.get_by_role("button", name=name, exact=True).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    sees(page, "#tally", "92 solutions")
    press(page, "Show a solution")
    sees(page, "#message", "Solution 1 of 92")
    place = middle("Next")
    for number in (2, 3, 4):
        page.touchscreen.tap(*place)
        sees(page, "#message", f"Solution {number} of 92")
    press(page, "Hint")
    sees(page, "#message", "a queen can go")
    place = middle("Do it")
    page.touchscreen.tap(*place)
    expect(page.locator("#hint")).to_be_focused()
    assert page.evaluate("place => document.elementFromPoint(...place).id", place) == "message"


def test_an_undo_during_a_drag_loses_no_move(visit):
    page = visit(PUZZLE)
    square(page, "5,5").dblclick()
    square(page, "1,1").hover()
    page.mouse.down()
    square(page, "1,3").hover()
    page.keyboard.press("Control+z")
    square(page, "2,3").hover()
    page.mouse.up()
    page.keyboard.press("Control+z")
    expect(marked(page, "blocked")).to_have_count(0)
    expect(marked(page, "queen")).to_have_count(1)
    paste(page, "1 3 5 2 4")
    sees(page, "#verdict", "it was not checked on your board")


def test_the_keyboard_on_a_dark_phone(visit):
    page = visit("#n=4", PHONE, color_scheme="dark")
    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    sees(page, "#tally", "1 solution left")
    expect(square(page, "1,2")).to_have_accessible_name("Square 1,2, b4, queen")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 23, 27)"
