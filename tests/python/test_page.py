"""The page at GET /, in headless Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from programs import EMOJI, pithd

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--no-proxy-server"]
        )


@pytest.fixture(scope="module")
def site():
    with pithd("--http", "127.0.0.1:0") as daemon:
        yield daemon


def visit(browser, daemon):
    page = browser.new_page()
    page.goto(f"http://{daemon.http}/")
    expect(page.locator("#budget")).to_have_text("3 sentences")
    return page


def lines(text):
    return [" ".join(line.split()) for line in text.strip().splitlines()]


def drop(page, name, data):
    files = page.evaluate_handle(
        """([name, bytes]) => {
          const files = new DataTransfer();
          files.items.add(new File([new Uint8Array(bytes)], name));
          return files;
        }""",
        [name, list(data)],
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})


def test_the_chosen_sentences_are_lit_as_the_options_change(browser, site):
    page = visit(browser, site)

    def expect_the_summary_of(*flags):
        summary = lines(site.pith("summarize", *flags, input=EMOJI))
        expect(page.locator("#source mark")).to_have_text(summary)

    page.fill("#text", EMOJI)
    expect_the_summary_of()
    assert page.text_content("#source") == EMOJI
    page.fill("#amount", "1")
    expect_the_summary_of("--sentences=1")
    page.fill("#query", "What will it cost?")
    expect_the_summary_of("--sentences=1", "--query=What will it cost?")
    page.select_option("#unit", "words")
    page.fill("#model", "classic")
    expect(page.locator("#about")).to_contain_text("classic@1")
    expect_the_summary_of("--words=60", "--query=What will it cost?", "--model=classic")
    page.fill("#model", "absent")
    expect(page.locator("#error")).to_contain_text("absent")


def test_a_text_stays_text(browser, site):
    page = visit(browser, site)
    text = "The <img src=x onerror=\"document.title='ran'\"> tag & <b>its kin</b> are shown."
    page.fill("#text", text)
    expect(page.locator("#summary")).to_have_text(text)
    expect(page.locator("#source mark")).to_have_text(text)
    page.fill("#model", "<b>")
    expect(page.locator("#error")).to_contain_text("<b>")
    expect(page.locator("img, b")).to_have_count(0)
    assert page.title() == "Pith"


def test_a_dropped_file_is_read_in_its_format(browser, site):
    page = visit(browser, site)
    drop(page, "Notes.MD", "# Café\r\n\r\nIt is **open** now.\r\n".encode("utf-16"))
    expect(page.locator("#summary")).to_have_text("It is open now.")
    expect(page.locator("#source mark")).to_have_text("It is **open** now.")
    for name, start in (("report.pdf", b"%PDF-1.7\n"), ("letter.rtf", rb"{\rtf1 It leaks.}")):
        drop(page, name, start)
        expect(page.locator("#error")).to_contain_text(f"{name} is not plain text")


def test_a_daemon_with_tokens_asks_for_one(browser, tmp_path):
    token = "reader-0123456789abcdef"
    (tmp_path / "tokens").write_text(f"summarize {token}")
    with pithd("--http", "127.0.0.1:0", "--tokens", tmp_path / "tokens") as daemon:
        page = visit(browser, daemon)
        page.click("#example")
        expect(page.locator("#error")).to_contain_text("needs a token")
        page.fill("#token", token)
        expect(page.locator("#source mark")).to_have_count(3)


def test_a_page_of_another_site_calls_only_if_allowed(browser, site):
    origin = f"http://{site.http}"
    page = browser.new_page()
    page.goto(f"{origin}/healthz")
    call = """url => fetch(url, {method: "POST", body: '{"text": "It works."}',
                                headers: {"Content-Type": "application/json"}})
                .then(response => response.json()).then(json => json.summary, () => "refused")"""
    for flags, outcome in ((("--http-origin", origin), "It works."), ((), "refused")):
        with pithd("--http", "127.0.0.1:0", *flags) as other:
            assert page.evaluate(call, f"http://{other.http}/v1/summarize") == outcome
