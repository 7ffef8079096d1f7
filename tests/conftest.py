import os
import subprocess
import sys
from pathlib import Path

import pytest

# The tests use the command that was installed with the package.
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


@pytest.fixture(scope="session")
def command():
    def run(*arguments, text=""):
        done = subprocess.run(["queencount", *map(str, arguments)], input=text, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
