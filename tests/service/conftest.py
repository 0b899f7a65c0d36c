import pytest
from playwright.sync_api import expect

from tests.service.servers import serving


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """With every default."""
    with serving(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="package")
def organizer(tmp_path_factory):
    """With the test set's names, and a small limit."""
    folder = tmp_path_factory.mktemp("organizer")
    (folder / "ids.txt").write_text("0001.wav\n0002.wav\n")
    with serving(folder, "--ids", "ids.txt", "--max-body", "1", "--workers", "1") as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a server's page. No test may cause a script error, a dialog, or a request to another host."""
    troubles, pages = [], []

    def open_page(running, **options):
        page = browser.new_page(**{"locale": "en-GB"} | options)
        pages.append(page)
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("dialog", lambda dialog: troubles.append(dialog.message))
        page.on("console", lambda message: "Content Security Policy" in message.text and troubles.append(message.text))
        page.on("request", lambda request: request.url.startswith(running.url) or troubles.append(request.url))
        page.goto(running.url)
        expect(page.locator("#layout")).not_to_be_empty()
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not troubles
