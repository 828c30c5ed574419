import os

import pytest

from . import lab as harness


@pytest.fixture(scope="session")
def browser():
    if not harness.CHROMIUM:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The browser tests need `chromium` on PATH.")
    with harness.chromium() as running:
        yield running


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    """JupyterLab as `classroom start` runs it."""
    with harness.serve(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def page(browser):
    """Any script error or outside request fails the test that used this page."""
    opened = harness.new_page(browser)
    yield opened
    errors, outside = list(opened.errors), list(opened.outside)
    harness.close(opened)
    assert errors == []
    assert outside == []
