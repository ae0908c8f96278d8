#!/usr/bin/env python3
"""Opens pages of `hunch explain --html` in headless Chromium, and uses them by mouse and keyboard.

scripts/test-page runs this, with the program's path in HUNCH.
"""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webelement import WebElement

VIEWS = ["findings", "source", "timeline", "shapes", "code"]
PANES = ["Source", "Bytecode", "Graph", "LLVM IR", "Assembly"]

SLOW = """\
const make = (kind, id) => ({ ["detail" + kind]: kind, id });
function idOf(row) {
  return row.id;
}
function add(a, b) {
  return a + b;
}
const rows = Array.from({ length: 600 }, (_, i) => make(i % 6, i));
for (let round = 0; round < 2000; round++) rows.forEach(idOf);
for (let i = 0; i < 100000; i++) Reflect.apply(add, null, [i, 1]);
Reflect.apply(add, null, ["one", 1]);
"""

MARKUP = '</script><img src=x onerror="window.injected=1"><!-- <script> {data} &amp;'
MARKUP_FILE = 'x</script><img src=x onerror="window.injected=1">.js'  # The slash makes a folder.
MARKED_UP = f"""\
// {MARKUP}
const key = {json.dumps(MARKUP)};
const make = (kind) => ({{ [key + kind]: kind, [key]: 1 }});
const named = {{ [key](row) {{ return row[{json.dumps(MARKUP)}]; }} }};
const rows = Array.from({{ length: 600 }}, (_, i) => make(i % 6));
for (let round = 0; round < 1000; round++) rows.forEach(named[key]);
function add(a, b) {{ return a + b; }}
for (let i = 0; i < 100000; i++) Reflect.apply(add, null, [i, 1]);
Reflect.apply(add, null, [key, 1]);
"""


def start_browser() -> WebDriver:
    options = Options()
    for flag in ("--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-quic",
                 "--disable-component-update", "--disable-sync", "--window-size=1400,900",
                 *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.arguments.append(flag)
    options.capabilities["goog:loggingPrefs"] = {"browser": "ALL"}
    return WebDriver(service=Service(shutil.which("chromedriver") or "chromedriver"), options=options)


class PageTest(unittest.TestCase):
    browser: WebDriver
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.browser = cls.enterClassContext(start_browser())

    def tearDown(self) -> None:
        # Errors of the page's script, and whatever its content security policy refused to load.
        self.assertEqual(self.browser.execute("getLog", {"type": "browser"})["value"], [])

    def hunch(self, *arguments: str) -> None:
        subprocess.run([os.environ["HUNCH"], *arguments], cwd=self.folder, check=True, capture_output=True)

    def load(self) -> None:
        self.browser.get("about:blank")
        self.browser.get((self.folder / "report.html").as_uri())

    def open(self, text: str, name: str = "slow.js") -> None:
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)
        self.hunch("explain", "--deterministic", "--all", "--html", "report.html", name)
        self.load()

    def evaluate(self, expression: str) -> object:
        """After a frame, by when the page has answered a change of its address."""
        script = f"requestAnimationFrame(() => setTimeout(() => arguments[0]({expression})))"
        return self.browser.execute("w3cExecuteScriptAsync", {"script": script, "args": []})["value"]

    def all(self, selector: str) -> list[WebElement]:
        self.evaluate("0")
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector: str) -> str:
        return "\n".join(str(each.get_property("textContent")) for each in self.all(selector))

    def press(self, *keys: str) -> None:
        for key in keys:
            self.browser.switch_to.active_element.send_keys(key)
            self.evaluate("0")

    def tab_to(self, selector: str) -> None:
        for _ in range(100):
            if self.evaluate(f"document.activeElement.matches({json.dumps(selector)})"):
                return
            self.press(Keys.TAB)
        self.fail(f"Tab never reaches {selector}")

    def selected_in(self, pane: str) -> str:
        return self.text(f'[aria-label="{pane}"] [aria-selected]')

    def test_a_finding_leads_to_its_source_and_its_shapes(self) -> None:
        self.open(SLOW)
        card = self.all(".finding")[0]
        self.assertIn("megamorphic-property", card.text)
        self.assertEqual(card.find_element(By.TAG_NAME, "mark").text, "id")
        card.find_element(By.LINK_TEXT, "slow.js:3:14").click()
        self.assertEqual(self.text(".line.chosen .site.megamorphic"), "id")
        self.assertEqual(len(self.all(".details .entries li")), 6)
        self.browser.back()
        self.all(".finding")[0].find_element(By.LINK_TEXT, "Draw the shapes").click()
        self.assertCountEqual(self.text(".node.megamorphic").split("\n"), [f"+ detail{i}, id" for i in range(6)])

    def test_a_deopt_on_the_timeline_is_selected_in_every_pane(self) -> None:
        self.open(SLOW)
        self.press("3")
        self.all('.mark.deopt[title*="one"]')[0].click()
        self.assertIn("return a + b", self.selected_in("Source"))
        self.assertIn("Add", self.selected_in("Bytecode"))
        self.assertIn("GuardInt32", self.selected_in("Graph"))
        self.assertIn("br i1", self.selected_in("LLVM IR"))
        self.assertIn("cmp", self.selected_in("Assembly"))

    def test_a_click_on_a_guard_selects_that_guard_alone(self) -> None:
        self.open(SLOW)
        self.press("5")
        self.browser.find_element(By.PARTIAL_LINK_TEXT, "add").click()
        line = self.all('[aria-label="Graph"] .guard')[-1]
        line.click()
        for pane in PANES[2:]:
            guards = {each.get_dom_attribute("data-guard") for each in self.all(f'[aria-label="{pane}"] [aria-selected]')}
            self.assertEqual(guards, {line.get_dom_attribute("data-guard")}, pane)

    def test_the_keyboard_is_enough(self) -> None:
        self.open(SLOW)
        for number, view in enumerate(VIEWS, 1):
            self.press(str(number))
            self.assertEqual(self.all("nav [aria-selected=true]")[0].get_dom_attribute("id"), f"tab-{view}")
        self.press("/", "add")
        self.assertEqual(self.text(".picker li span"), "add")
        self.press(Keys.ENTER)
        self.assertEqual(self.text(".title h2"), "add")
        self.tab_to('[aria-label="Graph"]')
        self.press("g", "g")
        self.assertIn("GuardInt32", self.selected_in("Graph"))
        self.assertIn("return a + b", self.selected_in("Source"))
        self.press("4")
        self.tab_to(".node.megamorphic")
        self.assertIn("Created at slow.js:1", self.text(".details"))
        self.press("2")
        self.tab_to(".site.megamorphic")
        self.assertIn("megamorphic", self.text(".details .badge"))

    def test_the_theme_follows_the_system_and_a_key(self) -> None:
        self.open(SLOW)
        backgrounds = {}
        for scheme in ("dark", "light"):
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                         {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
            backgrounds[scheme] = self.evaluate("getComputedStyle(document.body).backgroundColor")
            for number, view in enumerate(VIEWS if "SCREENSHOTS" in os.environ else [], 1):
                self.press(str(number))
                self.browser.save_screenshot(f"{os.environ['SCREENSHOTS']}/{view}-{scheme}.png")
        self.assertNotEqual(backgrounds["light"], backgrounds["dark"])
        self.press("t")
        self.assertEqual(self.evaluate("getComputedStyle(document.body).backgroundColor"), backgrounds["dark"])

    def test_markup_in_source_names_and_file_names_stays_text(self) -> None:
        self.open(MARKED_UP, MARKUP_FILE)
        self.assertEqual(self.browser.title, f"Hunch: {MARKUP_FILE}")
        self.assertIn(MARKUP, self.text(".finding .message"))
        for number, view in enumerate(VIEWS, 1):
            self.press(str(number))
            self.assertIn("</script><img", str(self.evaluate(
                "[view.textContent, ...[...view.querySelectorAll('[title]')].map((each) => each.title)].join()")), view)
            self.assertEqual(len(self.all("img, script")), 2, view)
            self.assertIsNone(self.evaluate("window.injected"), view)

    def test_a_log_that_was_cut_short_gives_a_page_with_a_warning(self) -> None:
        (self.folder / "slow.js").write_text(SLOW)
        self.hunch("--deterministic", "--log", "log.jsonl", "slow.js")
        log = self.folder / "log.jsonl"
        log.write_bytes(log.read_bytes()[:-200])
        self.hunch("explain", "--from", "log.jsonl", "--html", "report.html")
        self.load()
        self.assertIn("cut short", self.text(".warning"))
        self.assertIn("megamorphic-property", self.text(".finding"))
        self.press("2", "3", "4", "5")
        self.assertIn("--log-listings", self.text('[aria-label="Graph"]'))

    def test_an_empty_program_has_every_view(self) -> None:
        self.open("")
        self.assertIn("No findings", self.text("main"))
        for number in "2345":
            self.press(number)
            self.assertNotEqual(self.text("main"), "")


if __name__ == "__main__":
    unittest.main()
