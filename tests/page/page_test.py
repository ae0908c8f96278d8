#!/usr/bin/env python3
"""Opens pages of `hunch explain --html` in a headless browser, and uses them by mouse and keyboard.

scripts/test-page runs this, with the program's path in HUNCH, and `chromium` or `firefox` in PAGE_BROWSER.
"""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Sequence
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromiumService
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement

VIEWS = ["findings", "source", "timeline", "shapes", "code", "flames", "allocations"]
IS_FIREFOX = os.environ.get("PAGE_BROWSER") == "firefox"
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

# The lines of `hot` are far down, `area` is only ever inlined, and its prototype changes at the end.
LONG = "".join(f"function areaOfPart{i}() {{ return {i}; }} areaOfPart{i}();\n" for i in range(400)) + """\
class Box { constructor(side) { this.side = side; } area() { return this.side * this.side; } }
const options = { draft: true, scale: 2 };
delete options.draft;
function area(box) { return [box.area(), options.scale].join(); }
function hot(count) {
  for (let i = 0; i < count; i++) area(new Box(i & 7));
}
for (let round = 0; round < 300; round++) hot(1000);
Box.prototype.area = () => 0;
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


def start_firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.arguments.extend(["--headless", "--width=1400", "--height=900"])
    options.preferences.update({"network.captive-portal-service.enabled": False, "network.dns.disabled": True,
                                "network.connectivity-service.enabled": False})
    service = FirefoxService(shutil.which("geckodriver") or "geckodriver", log_path=os.devnull)
    return webdriver.Firefox(service=service, options=options)


def start_chromium() -> WebDriver:
    options = webdriver.ChromeOptions()
    for flag in ("--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-quic",
                 "--disable-component-update", "--disable-sync", "--window-size=1400,900",
                 *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.arguments.append(flag)
    options.capabilities["goog:loggingPrefs"] = {"browser": "ALL"}
    return webdriver.Chrome(service=ChromiumService(shutil.which("chromedriver") or "chromedriver"), options=options)


class PageTest(unittest.TestCase):
    browser: WebDriver
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.browser = cls.enterClassContext(start_firefox() if IS_FIREFOX else start_chromium())

    def tearDown(self) -> None:
        self.assertEqual(self.evaluate("window.errors ?? []"), [])
        if not IS_FIREFOX:  # Its log also has whatever the content security policy refused to load.
            self.assertEqual(self.browser.execute("getLog", {"type": "browser"})["value"], [])

    def hunch(self, *arguments: str) -> None:
        subprocess.run([os.environ["HUNCH"], *arguments], cwd=self.folder, check=True, capture_output=True)

    def load(self) -> None:
        self.browser.get("about:blank")
        self.browser.get((self.folder / "report.html").as_uri())
        self.evaluate("window.errors = [], addEventListener('error', (event) => errors.push(event.message))")

    def open(self, text: str, name: str = "slow.js", options: Sequence[str] = ("--all",)) -> None:
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)
        self.hunch("explain", "--deterministic", *options, "--html", "report.html", name)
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
            strokes = [{"type": stroke, "value": character} for character in key for stroke in ("keyDown", "keyUp")]
            self.browser.execute("actions", {"actions": [{"type": "key", "id": "keyboard", "actions": strokes}]})
            self.evaluate("0")

    def has_focus(self, selector: str) -> bool:
        return bool(self.evaluate(f"document.activeElement.matches({json.dumps(selector)})"))

    def tab_to(self, selector: str) -> None:
        for _ in range(100):
            if self.has_focus(selector):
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
        self.press("5", "/", "add")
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
        self.press(Keys.ENTER, Keys.TAB, Keys.ENTER)
        self.assertEqual(self.text(".line.chosen .number"), "1")
        self.press(Keys.DOWN, Keys.DOWN, Keys.RIGHT)
        self.assertIn("megamorphic", self.text(".details .badge"))
        self.press(Keys.ENTER)
        self.assertTrue(self.has_focus(".details"))
        self.press(Keys.ESCAPE)
        self.assertTrue(self.has_focus(".site.megamorphic"))
        self.press(Keys.TAB)
        self.assertTrue(self.has_focus(".details"))

    def test_back_and_reload_restore_what_the_reader_had_done(self) -> None:
        self.open(LONG)
        self.press("t", "2", "/", "hot", Keys.ENTER, Keys.UP, Keys.RIGHT)
        self.evaluate("document.querySelector('[data-scroll=source]').scrollTop -= 150")
        state = """[document.documentElement.dataset.theme, document.querySelector('[data-scroll=source]').scrollTop,
                    document.querySelector('.line.chosen').dataset.line, document.querySelector('.details').textContent]"""
        before = self.evaluate(state)
        self.assertIn("load .area", str(before))
        self.press("1")
        self.browser.back()
        self.assertEqual(self.evaluate(state), before)
        self.browser.refresh()
        self.assertEqual(self.evaluate(state), before)

    def test_an_open_list_and_a_chosen_guard_outlast_a_reload(self) -> None:
        self.open(SLOW + "const cold = { a: 1, b: 2 }; delete cold.a; cold.b;", options=[])
        self.all(".cheap > summary")[0].click()
        self.press("5", "/", "add", Keys.ENTER)
        self.tab_to('[aria-label="Graph"]')
        self.press("g", "g")
        chosen = self.selected_in("Graph")
        self.browser.refresh()
        self.assertEqual(self.selected_in("Graph"), chosen)
        self.browser.back()
        self.browser.back()
        self.assertIn("dictionary-object", self.text(".cheap[open] .finding"))

    def test_the_exact_name_comes_first_and_stays_in_hand(self) -> None:
        self.open(LONG)
        self.press("2", "/", "areaOfPart1")
        self.assertEqual(self.all(".picker li span")[0].text, "areaOfPart1")
        self.press(Keys.ENTER, "5")
        self.assertEqual(self.text(".title h2"), "areaOfPart1")
        self.press("/", "hot", Keys.ENTER, "3")
        self.assertEqual(self.text(".row.chosen .name"), "hot")
        self.press("6")
        self.assertEqual(self.text(".details h3"), "hot")
        self.press("2")
        self.assertIn("function hot", self.text(".line.chosen"))

    def test_a_dictionary_has_its_own_colour_and_hits_are_shares(self) -> None:
        self.open(LONG)
        self.all(".finding .place[href$='/404/50']")[0].click()
        self.assertEqual(self.text(".line.chosen .site.dictionary"), "scale")
        self.assertIn("share of the accesses", self.text(".details"))
        self.assertIn("100%", self.text(".details .entries"))

    def test_every_link_to_the_code_selects_something_even_without_listings(self) -> None:
        (self.folder / "slow.js").write_text(LONG + SLOW)
        self.hunch("--deterministic", "--log", "log.jsonl", "slow.js")
        for program in (["--from", "log.jsonl"], ["slow.js"]):
            self.hunch("explain", "--all", "--html", "report.html", *program)
            self.load()
            addresses = [link.get_dom_attribute("href") for link in self.all(".actions a[href^='#code']")]
            self.assertGreater(len(addresses), 1)
            for address in addresses:
                self.evaluate(f"location.hash = {json.dumps(address)}")
                self.assertNotEqual(self.selected_in("Source"), "", address)

    def test_the_timeline_zooms_keeps_marks_apart_and_leads_to_a_cause(self) -> None:
        self.open(LONG + SLOW)
        self.press("3")
        overlaps = """[...document.querySelectorAll('.mark')].map((mark) => mark.getBoundingClientRect()).some(
            (a, i, all) => all.slice(0, i).some((b) => Math.abs(a.x - b.x) < a.width && Math.abs(a.y - b.y) < a.height))"""
        self.assertFalse(self.evaluate(overlaps))
        width = self.all(".track")[0].rect["width"]
        self.press("+")
        self.assertAlmostEqual(self.all(".track")[0].rect["width"], 2 * width, delta=40)
        self.press("-")
        self.all('.mark.invalidation[title*="prototype"]')[0].click()
        self.assertIn("Box.prototype.area =", self.text(".line.chosen"))

    def test_the_flame_graph_and_the_allocations_lead_to_the_source(self) -> None:
        self.open(LONG)
        self.press("6", Keys.DOWN)
        while self.text(".details h3") != "<top level>":
            before = self.text(".details h3")
            self.press(Keys.RIGHT)
            self.assertNotEqual(self.text(".details h3"), before)
        self.assertIn("Array.prototype.join", self.text(".flame.builtins"))
        self.all(".flame[title^='area:']")[0].click()
        self.press("z")
        self.assertAlmostEqual(self.all(".flame.chosen")[0].rect["width"], self.all(".flames")[0].rect["width"], delta=1)
        self.press("7")
        self.all(".allocations tr.chosen .place")[0].click()
        self.assertIn("function area(box)", self.text(".line.chosen"))

    def test_the_programs_error_is_shown(self) -> None:
        (self.folder / "bad.js").write_text("null.x")
        with self.assertRaises(subprocess.CalledProcessError):
            self.hunch("explain", "--html", "report.html", "bad.js")
        self.load()
        self.assertIn("Uncaught TypeError", self.text(".error"))

    def test_any_address_gives_a_view(self) -> None:
        self.open(SLOW)
        for view in VIEWS:
            for parts in ("0/-5", "0/0/0", "0/1.5", "9999/9999/9999/9999/9999/9999", "1/1/1/1/1/9999", "x//%"):
                self.evaluate(f"location.hash = '#{view}/{parts}'")
                self.assertNotEqual(self.text("main"), "")

    def test_the_theme_follows_the_system_and_a_key(self) -> None:
        if not isinstance(self.browser, webdriver.Chrome):
            self.skipTest("only Chromium can pretend that the system has another theme")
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
        self.assertIn(MARKUP, self.text(".finding dd"))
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
        for number in "234567":
            self.press(number)
            self.assertNotEqual(self.text("main"), "")


if __name__ == "__main__":
    unittest.main()
