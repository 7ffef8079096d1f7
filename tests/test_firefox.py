"""The main paths of the playground and the replay in Firefox, which Playwright cannot drive unless it is patched."""

import shutil

import pytest
from conftest import PATIENCE_MILLISECONDS
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.support.wait import WebDriverWait

DRIVER = shutil.which("geckodriver")
pytestmark = pytest.mark.skipif(not DRIVER, reason="geckodriver is not installed")

IS_IN_WINDOW = "const box = arguments[0].getBoundingClientRect(); return box.top > -1 && box.bottom < innerHeight + 1"


class Window:
    def __init__(self, driver):
        self.driver, self.until = driver, WebDriverWait(driver, PATIENCE_MILLISECONDS / 1000, 0.05).until

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def find(self, selector):
        return self.until(lambda _: next((node for node in self.all(selector) if node.is_displayed()), None))

    def square(self, name):
        return self.find(f'#board [data-square="{name}"]')

    def sees(self, selector, text):
        node = self.find(selector)
        self.until(lambda driver: text in node.text and driver.execute_script(IS_IN_WINDOW, node))


@pytest.fixture(scope="module")
def driver(site):
    options = FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    with Firefox(options, FirefoxService(DRIVER)) as driver:
        driver.set_window_size(1280, 720)
        yield driver


@pytest.fixture
def window(driver, site_address):
    driver.get("about:blank")
    driver.get(site_address)
    window = Window(driver)
    window.sees("#tally", "92 solutions")
    return window


def test_placing_undoing_and_typing(window):
    empty = window.square("1,4")
    window.sees('[data-square="1,4"]', "18")
    empty.click()
    window.sees("#tally", "18 solutions left")
    window.find("#solve").click()
    window.sees("#message", "Solution 1 of 18")
    ActionChains(window.driver).key_down(Keys.CONTROL).send_keys("z").key_up(Keys.CONTROL).perform()
    window.sees("#tally", "92 solutions")
    window.find("[name=n]").send_keys(Keys.BACKSPACE, "6")
    ActionChains(window.driver).send_keys(Keys.TAB).pause(0.2).send_keys("9", Keys.TAB).perform()
    window.until(lambda driver: driver.current_url.endswith("#n=6&width=9"))
    window.find("#text").send_keys("2 4 1 3\n2 4 1 3")
    window.find("#check").click()
    window.sees("#verdict", "repeats")


def test_the_replay_opens_twice_and_back_closes_it(window):
    for close in (lambda: window.find("#close").click(), window.driver.back):
        window.find("#watch").click()
        window.driver.switch_to.frame(window.find("#replay iframe"))
        window.find("#forward").click()
        window.sees("#note", "Place 1,1")
        window.find("#board .queen")
        window.driver.switch_to.default_content()
        close()
        window.until(lambda driver: not window.all("iframe") and driver.execute_script("return !history.state"))
    window.sees("#tally", "92 solutions")


def test_a_puzzle_is_dragged_on_and_won(window):
    window.find("#generate").click()
    window.sees("#tally", "0 of 8 queens")
    ActionChains(window.driver).drag_and_drop(window.square("2,1"), window.square("2,8")).perform()
    window.until(lambda _: len(window.all("#board .blocked")) == 8)
    window.find("#undo").click()
    window.until(lambda _: not window.all("#board .blocked"))
    window.find("#solve").click()
    window.sees("#message", "the only solution")
    for queen in window.all("#board .shown"):
        ActionChains(window.driver, duration=0).double_click(queen).perform()
    window.sees("#tally", "Solved!")
