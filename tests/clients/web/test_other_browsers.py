"""A game of Divine Right, from the lobby to its end, in the engines that are not Chromium's."""

import time

import pytest
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.chromium import PATIENCE_MS
from tests.support.webdrivers import firefox, webkit

# Its WebKitGTK class calls its own deprecated constructor.
_SELENIUMS_OWN_WARNING = pytest.mark.filterwarnings("ignore:setting remote_server_addr")
_DOUBLE_CLICK_SECONDS = 0.7
_REDRAWN = (exceptions.StaleElementReferenceException, exceptions.ElementClickInterceptedException)


class Window:
    """One person's browser window. Both stay in view, so both keep their streams."""

    def __init__(self, driver, url):
        driver.switch_to.new_window("window")
        driver.set_window_size(1280, 900)
        self.driver, self.handle = driver, driver.current_window_handle
        self.clicked_at = 0
        driver.get(url)

    def until(self, check, what):
        self.driver.switch_to.window(self.handle)
        wait = WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.05, _REDRAWN)
        return wait.until(check, what)

    def find(self, xpath):
        return self.until(lambda driver: driver.find_element(By.XPATH, xpath), xpath)

    def click(self, xpath):
        """As a single click. The page ignores a double's second, and controls that just moved."""
        time.sleep(max(0, self.clicked_at + _DOUBLE_CLICK_SECONDS - time.monotonic()))
        ready = f"{xpath}[not(ancestor-or-self::*[@data-guarded])]"
        self.until(lambda driver: driver.find_element(By.XPATH, ready).click() or True, xpath)
        self.clicked_at = time.monotonic()

    def press(self, label):
        self.click(f'//button[normalize-space()="{label}"]')

    def send(self, fields):
        for label, text in fields.items():
            field = self.find(f'//*[@id=//label[normalize-space()="{label}"]/@for]')
            field.clear()
            field.send_keys(text)
        self.click('//form[not(@aria-label="Talk")]//button[@type="submit"]')
        self.until(lambda driver: not driver.find_elements(By.TAG_NAME, "dialog"), "The form stays")

    def move(self, label, fields):
        self.press(label)
        self.send(fields)

    def sees(self, place, words):
        self.find(f'//*[@aria-label="{place}"][contains(., "{words}")]')


@pytest.mark.parametrize(
    "launch",
    [
        pytest.param(firefox, marks=pytest.mark.browser),
        pytest.param(webkit, marks=[pytest.mark.webkit, _SELENIUMS_OWN_WARNING]),
    ],
)
def test_a_gm_and_a_player_play_to_the_end(launch, nginx, tmp_path):
    with launch() as driver:
        mara = Window(driver, f"{nginx.url}/")
        mara.press("Play Divine Right")
        mara.click('//label[normalize-space()="Scripted"]')
        mara.send({"Table name": "Friday", "Your name": "Mara", "Faces": "14 20"})
        mara.press("Not now")
        jun = Window(driver, mara.find('//input[@aria-label="Join link"]').get_property("value"))
        jun.send({"Your name": "Jun"})
        opening = {
            "Theme": "What do we owe?",
            "Dilemma": "The flood is rising.",
            "Dilemma Total": "6",
        }
        mara.move("Set the Theme and Dilemma", opening)
        jun.move("Make a character", {"Name": "Ada", "Concept": "A ferrywoman"})
        mara.move("Start play", {})

        for total, narration in ((3, "The boat breaks up."), (0, "She swims.")):
            jun.click('//label[contains(., "\N{MINUS SIGN}3")]')
            jun.press("Roll the die")
            mara.find(f'//*[@data-total][normalize-space()="{total}"]')
            jun.move("Narrate", {"Narration": narration})
            mara.sees("Story", narration)
            driver.refresh()
        jun.move("Resolve the Dilemma", {"How it ends": "The water gives them back."})

        for person in (jun, mara):
            person.sees("Whose move", "The end")
            person.sees("Dilemma", "The water gives them back.")
        driver.save_screenshot(tmp_path / "the-end.png")
