import os
import shutil
import subprocess
import sysconfig
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

# The tests use the command that was installed with the package.
os.environ["PATH"] = f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}"

# No test may fail for a slow machine, so this wait ends only one that has failed.
PATIENCE_MILLISECONDS = 1000 * int(os.environ.get("QUEENCOUNT_PATIENCE", 300))
expect.set_options(timeout=PATIENCE_MILLISECONDS)


def pytest_runtest_setup(item: pytest.Item) -> None:
    if os.name != "posix" and item.get_closest_marker("posix"):
        pytest.skip("it needs a POSIX system")


@pytest.fixture(scope="session")
def command():
    def run(*arguments, text=""):
        done = subprocess.run(["queencount", *map(str, arguments)], input=text, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="module")
def new_page():
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
        browser = playwright.chromium.launch(executable_path=path, timeout=PATIENCE_MILLISECONDS)

        def new_page(**context):
            page = browser.new_page(**context)
            page.set_default_timeout(PATIENCE_MILLISECONDS)
            return page

        yield new_page


@pytest.fixture(scope="session")
def site():
    """The folder that `scripts/site` builds."""
    return Path(os.environ.get("QUEENCOUNT_SITE") or pytest.skip("QUEENCOUNT_SITE is not set"))


@pytest.fixture(scope="module")
def site_address(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()
