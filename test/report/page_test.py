"""Uses the HTML report as a reader would, in Chromium. PageTest.cpp writes page.html first."""

import os
import shutil
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.ui import WebDriverWait

# The words and figures that are split over two lines, and the panes that scroll sideways.
FIND_DAMAGE = r"""
const damaged = [];
for (const pane of document.querySelectorAll("html, nav, main"))
  if (pane.scrollWidth > pane.clientWidth) damaged.push(pane.tagName);
const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
while (walker.nextNode())
  for (const word of walker.currentNode.data.matchAll(/\d[\d,]*|[a-z]+/gi)) {
    const range = new Range();
    range.setStart(walker.currentNode, word.index);
    range.setEnd(walker.currentNode, word.index + word[0].length);
    if (range.getClientRects().length > 1) damaged.push(word[0]);
  }
return damaged;
"""


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        for flag in ("--headless", "--disable-gpu", "--disable-background-networking", "--disable-dev-shm-usage"):
            options.add_argument(flag)
        if os.geteuid() == 0:  # Chromium's sandbox refuses to run as root.
            options.add_argument("--no-sandbox")
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)
        cls.browser.implicitly_wait(5)

    def setUp(self):
        self.resize(1100)
        self.open()

    def tearDown(self):
        self.assertEqual([entry for entry in self.browser.get_log("browser") if entry["level"] == "SEVERE"], [])

    def resize(self, width):
        metrics = {"width": width, "height": 500, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def open(self, address=""):
        self.browser.get("about:blank")
        self.browser.get(f"{Path('page.html').resolve().as_uri()}#{address}")

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(node => node.textContent)"
        return self.browser.execute_script(script, selector)

    def follow(self, text):
        self.find("main").find_element(By.LINK_TEXT, text).click()

    def search(self, text):
        self.find("#search").send_keys(Keys.CONTROL, "a", Keys.NULL, text)
        return self.texts("#rows a")

    def assert_shows(self, title):
        self.browser.find_element(By.XPATH, f"//h2[.='{title}']")

    def test_opens_on_the_plan_and_the_list_ranks_by_it(self):
        self.assertEqual([text.split(":")[0].strip() for text in self.texts("main h3")],
                         ["Plan", "Owners", "Failed budgets", "Errors"])
        self.assertIn("nope", self.find(".errors").text)
        self.assertEqual(self.texts(".step b")[0], "Saves 16,000,000")
        self.assertEqual(self.texts("#rows a")[0], self.texts(".step a")[0])
        self.assertEqual(self.texts("#columns th")[-1], "Best step saves")

    def test_advice_has_a_map_before_and_after(self):
        self.open("record=pixel")
        self.assertEqual([text.split(" bytes")[0] for text in self.texts(".change h3")][-2:], ["Now: 8", "After: 4"])
        self.assertEqual(self.texts(".change .marked b"), ["A", "B", "A", "B"])

    def test_the_tiles_have_names_and_add_up_to_the_peak(self):
        self.assertEqual(self.texts(".treemap b"), ["pixel", "either", "2 smaller owners"])
        total = sum(int(text.replace(",", "")) for text in self.texts(".treemap span"))
        self.assertIn(f"The heap takes {total:,} bytes", self.find("main").text)

    def test_a_tile_opens_by_mouse_touch_and_keyboard(self):
        def touch(tile):
            self.browser.execute_script("arguments[0].scrollIntoView()", tile)
            finger = ActionBuilder(self.browser, mouse=PointerInput("touch", "finger"))
            finger.pointer_action.move_to(tile).pointer_down().pointer_up()
            finger.perform()

        for use in (WebElement.click, touch, lambda tile: tile.send_keys(Keys.ENTER)):
            self.open()
            use(self.find(".treemap a:nth-child(2)"))
            self.assert_shows("either")
        self.follow("either")
        self.assert_shows("union either")

    def test_each_anonymous_record_links_to_its_own_layout(self):
        for index, field in enumerate("iluv"):
            self.open("record=twice")
            self.browser.find_elements(By.CSS_SELECTOR, "#fields a")[index].click()
            self.browser.find_element(By.XPATH, f"//*[@id='fields']//code[.='{field}']")

    def test_back_returns_to_the_same_place(self):
        self.browser.execute_script("arguments[0].scrollIntoView()", self.find(".owners a"))
        place = self.find("main").get_property("scrollTop")
        self.assertGreater(place, 0)
        self.find(".owners a").click()
        self.assert_shows("pixel")
        self.browser.back()
        self.assert_shows("What to do first")
        self.assertEqual(self.find("main").get_property("scrollTop"), place)

    def test_page_down_scrolls_a_record_that_a_search_opened(self):
        self.search("sock")
        self.find("#search").send_keys(Keys.ENTER)
        self.browser.switch_to.active_element.send_keys(Keys.PAGE_DOWN)
        WebDriverWait(self.browser, 5).until(lambda _: self.find("main").get_property("scrollTop"))

    def test_a_phone_shows_the_sorted_column_and_each_small_field(self):
        self.resize(390)
        for column in ("size", "held", "real"):
            self.open(f"list=1&sort=-{column}")
            self.assertTrue(self.find("[aria-sort]").is_displayed())
        self.open("record=left")
        cut = "return [...document.querySelectorAll('.label b')].filter(b => b.offsetWidth > b.parentNode.offsetWidth)"
        self.assertEqual(self.texts(".map .label b")[:3], ["A", "B", "C"])
        self.assertEqual(self.browser.execute_script(cut), [])
        self.open("record=odd")
        self.assertEqual(self.find(".bits").text, "Bits: bit")

    def test_a_record_has_an_address(self):
        self.find("#rows").find_element(By.LINK_TEXT, "holder").click()
        self.follow("struct inner")
        self.browser.refresh()
        self.assert_shows("struct inner")
        self.browser.back()
        self.assert_shows("struct holder")
        self.browser.back()
        self.assert_shows("What to do first")

    def test_containers_and_folders_are_links(self):
        self.open("record=inner")
        self.follow("holder")
        self.assert_shows("struct holder")
        self.open("record=sock")
        self.follow("net")
        self.find("#folder a")
        self.assertEqual(sorted(self.texts("#rows a")), ["sock", "socket_address"])

    def test_marks_moves_and_matches_findings_by_record(self):
        self.open("record=left")
        self.assertEqual(len(self.texts("#fields .good")), 1)
        self.assertIn("order a, b, l", self.find(".step").text)
        self.open("record=right")
        self.assertEqual([text.split()[0] for text in self.texts(".finding b")], ["'right'"])

    def test_a_kept_record_is_no_recommendation(self):
        self.open("record=wire")
        self.assertIn("Kept on purpose", self.find("main").text)
        self.assertNotIn("After", self.find("main").text)

    def test_a_lower_bound_looks_like_one(self):
        self.open("record=View")
        self.assertIn("Now: at least", self.find("main").text)
        self.assertIn("\u2265", self.find("[aria-current]").text)

    def test_draws_unions_folds_separators_and_bits(self):
        self.open("record=either")
        self.assertEqual(len(self.find(".map").find_elements(By.CLASS_NAME, "lane")), 3)
        self.open("record=odd")
        self.assertIn("more rows like this", self.find(".fold").text)
        self.find(".separator")
        self.assertIn("12 bytes and 3 bits", self.find("main").text)

    def test_search_puts_the_exact_name_first(self):
        self.find("#columns th:nth-child(2) button").click()
        self.assertEqual(self.search("sock"), ["sock", "socket_address"])
        self.assertEqual(self.search("struct inner"), ["inner"])
        self.assertEqual(self.search("net/sock.h:2"), ["socket_address"])
        self.find("#search").send_keys(Keys.ENTER)
        self.assert_shows("struct socket_address")

    def test_the_selection_survives_and_a_new_record_opens_at_its_top(self):
        self.open("record=holder")
        self.find("#columns button").click()
        self.find("#findings").click()
        self.assertEqual(self.texts("[aria-current] a"), ["holder"])
        self.browser.execute_script("document.querySelector('main').scrollTop = 100")
        self.assertGreater(self.find("main").get_property("scrollTop"), 0)
        names = self.texts("#rows a")
        self.find("body").send_keys(Keys.ARROW_DOWN)
        self.assert_shows(f"struct {names[names.index('holder') + 1]}")
        self.assertEqual(self.find("main").get_property("scrollTop"), 0)

    def test_nothing_is_cut_on_a_phone_or_a_laptop(self):
        for width in (390, 1100):
            self.resize(width)
            for address in ("", "list=1", "record=sock", "record=odd", "record=a_very_long_name_for_a_record_in_a_project"):
                self.open(address)
                self.assertEqual(self.browser.execute_script(FIND_DAMAGE), [], (width, address))

    def test_a_phone_goes_from_the_list_to_a_record(self):
        self.resize(390)
        self.search("inner")
        self.find("#rows td:last-child").click()
        self.assertTrue(self.find("h2").is_displayed())
        self.assert_shows("struct inner")


unittest.main()
