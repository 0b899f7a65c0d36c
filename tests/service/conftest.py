import pytest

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
