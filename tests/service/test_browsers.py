import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from reader.glossing.profile import KNOWN, LEARNING, WHOLE_WORD
from reader.reading.reader import Reader
from reader.service import EXTENSION
from tests.service.browsers import Chromium, program, screen, until

TEXT = "🐸 The lugubrious heron stood in the mire, and would not relinquish his place by the bank."
ARTICLE = f"""<!doctype html><meta charset="utf-8"><title>Marsh news</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'">
<nav>Home and the quagmire of all the other pages</nav>
<article><h1>The marsh</h1><p>{TEXT.replace("mire", "<b>mi</b>re")}</p></article>"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    chromium = Chromium(tmp_path_factory.mktemp("chromium"))
    yield chromium
    chromium.driver.quit()


@pytest.fixture
def site(tmp_path):
    (tmp_path / "index.html").write_text(ARTICLE, encoding="utf-8")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def paste(browser, service, text):
    browser.driver.get(service.link)
    browser.find("StaticText", "Level B1")
    browser.driver.execute_script("pasted.value = arguments[0]", text)
    browser.click("Show meanings")


def test_the_paste_page_glosses_text_as_text(browser, service, ask):
    paste(browser, service, f"{TEXT}\n<img src=x> stays as it was typed.")
    hint, word = browser.box("button", "lugubrious: "), browser.select("lugubrious")
    assert hint[0] < (word[0] + word[2]) / 2 < hint[2]
    assert 0 <= word[1] - hint[3] < 8
    expected = ask("/gloss", {"paragraphs": [TEXT, "<img src=x> stays as it was typed."]})[1]["glosses"]
    assert sorted(browser.hints().values()) == sorted(gloss["hint"] for row in expected for gloss in row)
    assert not browser.driver.find_elements("tag name", "img")
    assert service.token not in browser.driver.current_url

    Reader().mark(["lugubrious"], LEARNING)
    browser.click("lugubrious: ")
    browser.click("I know this")
    until(lambda: "lugubrious" not in browser.hints())
    assert Reader().glossary.marks() == {("lugubrious", WHOLE_WORD): KNOWN}
    browser.click("Undo")
    until(lambda: "lugubrious" in browser.hints())
    assert Reader().glossary.marks() == {("lugubrious", WHOLE_WORD): LEARNING}


def test_on_a_crowded_line_each_hint_stays_over_its_word_and_off_the_others(browser, service):
    words = ["torpid", "querulous", "egret", "shirks", "sedge", "dross"]
    paste(browser, service, "A torpid querulous egret shirks the sedge and dross.")
    until(lambda: len(browser.hints()) > 3)
    edge = 0
    for word in filter(browser.hints().get, words):
        (left, _, right, _), under = browser.box("button", f"{word}: "), browser.select(word)
        assert edge <= left < under[2]
        assert under[0] < right
        edge = right


def test_check_mode_makes_and_undoes_a_correction(browser, service, ask):
    start = TEXT.index("bank")
    other = ask("/explain", {"text": TEXT, "start": start, "end": start + 4})[1]["senses"][2]
    paste(browser, service, TEXT)
    browser.click("Check mode", "checkbox")
    browser.find("button", "Check bank")
    browser.click_word("bank")
    browser.click(f"This one: {other['hint']}")
    until(lambda: browser.hints().get("bank") == other["hint"])
    assert [(each.sentence, each.word, each.sense) for each in Reader().corrections.all()] == [
        (TEXT, "bank", other["sense"])
    ]
    browser.click("Undo bank")
    until(lambda: browser.hints().get("bank") != other["hint"])
    assert not Reader().corrections.all()


@pytest.mark.parametrize(("word", "link"), [("Heron", "Not a name?"), ("gave", "Wrong meaning?")])
def test_a_name_or_a_word_of_an_expression_can_be_taken_as_an_ordinary_word(
    browser, service, ask, word, link
):
    text = "In the end Mr. Heron gave up and went home to bed."
    request = {"text": text, "start": text.index(word), "end": text.index(word) + 1}
    chosen = ask("/explain", request)[1]["alternatives"][0]["senses"][0]
    paste(browser, service, text)
    browser.click_word(word)
    browser.click(link)
    browser.find("heading", f"“{word}” ")
    browser.click(f"This one: {chosen['hint']}")
    until(lambda: browser.hints().get(word) == chosen["hint"])
    assert [(each.word, each.hint) for each in Reader().corrections.all()] == [(word, chosen["hint"])]


def test_the_extension_explains_and_glosses_only_when_asked(browser, service, site):
    driver = browser.driver
    browser.connect(service)
    options_tab = driver.current_window_handle
    driver.switch_to.new_window("tab")
    driver.get(site)
    page_tab, before = driver.current_window_handle, driver.page_source

    def run(name):
        """As the context menu does, which a headless browser does not show."""
        driver.switch_to.window(options_tab)
        driver.execute_script(
            """const [name, site] = arguments, [tab] = await chrome.tabs.query({ url: site });
            await (await import("./actions.js")).command(name, tab.id);""",
            name,
            site,
        )
        driver.switch_to.window(page_tab)

    assert "<div" not in before
    browser.select("relinquish")
    run("explain")
    browser.find("heading", "relinquish")
    browser.click("Close")
    run("gloss")
    assert {"lugubrious", "mire"} <= until(browser.hints).keys()
    assert "quagmire" not in browser.hints()
    seen_by_page = driver.page_source + driver.execute_script("return document.documentElement.innerText")
    assert not any(hint in seen_by_page for hint in browser.hints().values() if hint not in ARTICLE)

    browser.click("mire: ")
    browser.click("Wrong meaning?")
    browser.click("This one")
    assert until(Reader().corrections.all)[0].source == "Marsh news"
    run("gloss")
    until(lambda: not browser.hints())


def test_the_real_menu_and_key_reach_a_site_that_the_extension_has_no_permission_for(service, site, tmp_path):
    xdotool = program("xdotool")
    with screen() as environment:
        browser = Chromium(tmp_path / "profile", environment)

        def do(*words):
            subprocess.run([xdotool, *map(str, words)], env=environment, check=True)

        try:
            browser.connect(service)
            browser.driver.get(site.replace("127.0.0.1", "localhost"))
            left, top, right, bottom = browser.select("relinquish")
            bars = browser.driver.execute_script("return screenY + outerHeight - innerHeight")
            do("mousemove", int(left + right) // 2, bars + int(top + bottom) // 2)
            windows = partial(subprocess.check_output, [xdotool, "search", "--onlyvisible", "--name", ""])
            before = windows(env=environment)
            do("click", 3)
            until(lambda: windows(env=environment) != before)
            do("key", "End", "Up", "Return")  # "Explain" is just above "Inspect".
            browser.find("heading", "relinquish")
            do("key", "Escape", "alt+shift+g")
            assert "lugubrious" in until(browser.hints)
        finally:
            browser.driver.quit()


def test_another_site_cannot_use_the_service_even_with_the_token(browser, service, site):
    browser.driver.get(f"{site}missing")
    outcome = browser.driver.execute_script(
        """const [url, token] = arguments, body = '{"text": "mire", "start": 0, "end": 4, "status": "known"}';
        await fetch(`${url}/mark`, { method: "POST", mode: "no-cors", body });
        const headers = { Authorization: `Bearer ${token}` };
        const sent = fetch(`${url}/mark`, { method: "POST", headers, body });
        return sent.then(() => "answered", () => "refused");""",
        service.url,
        service.token,
    )
    assert outcome == "refused"
    assert not Reader().glossary.marks()


def test_firefox_loads_the_extension_and_glosses_with_it(service, site, tmp_path):
    marionette = pytest.importorskip("marionette_driver.marionette")
    from marionette_driver.addons import Addons

    firefox = marionette.Marionette(
        bin=program("firefox-esr", "firefox"), port=0, headless=True, gecko_log=str(tmp_path / "log")
    )
    try:
        firefox.start_session()
        Addons(firefox).install(str(EXTENSION), temp=True)
        until(
            lambda: [firefox.switch_to_window(firefox.window_handles[-1])] and "options" in firefox.get_url()
        )
        until(lambda: firefox.execute_script("return document.readyState") == "complete")
        firefox.find_element("id", "link").send_keys(service.link + "\ue007")
        until(lambda: firefox.find_element("id", "status").text.startswith("Connected"))
        options_tab, page_tab = firefox.current_window_handle, firefox.open("tab")["handle"]
        firefox.switch_to_window(page_tab)
        firefox.navigate(site)
        firefox.switch_to_window(options_tab)
        firefox.execute_script(
            """const site = arguments[0];
            chrome.tabs.query({}).then(async (tabs) => {
              (await import("/actions.js")).command("gloss", tabs.find(({ url }) => url === site).id);
            });""",
            [site],
            sandbox=None,
        )
        firefox.switch_to_window(page_tab)
        layer = until(lambda: firefox.find_elements("css selector", "html > div"))[0].shadow_root
        hints = until(lambda: layer.find_elements("css selector", ".hint"))
        assert any(hint.get_attribute("aria-label").startswith("lugubrious: ") for hint in hints)
        assert hints[0].value_of_css_property("position") == "absolute"
    finally:
        firefox.cleanup()
