"""Runs the examples in the README and docs/: `console` blocks in a shell, `pycon` and `python` blocks in Python.

In expected output, ... stands for any text. The Rust example runs with the library's doctests.
"""

import doctest
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import queencount

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
@pytest.mark.posix
def test_shell_examples(page, tmp_path):
    for folder in ("docs", "bench", "terms"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        line, _, expected = example.partition("\n")
        done = subprocess.run(["bash", "-c", line], cwd=tmp_path, capture_output=True, text=True, input="")
        shown = done.stdout + (done.stderr if done.returncode else "")
        assert doctest.OutputChecker().check_output(expected, shown, doctest.ELLIPSIS), f"{line}\n{done}"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


def test_the_cluster_example_with_a_local_cluster_for_slurm(tmp_path):
    (tmp_path / "dask_jobqueue.py").write_text(
        "from queencount.dask import _local_cluster\n"
        "def SLURMCluster(**settings):\n"
        "    cluster = _local_cluster(2)\n"
        "    cluster.adapt = lambda minimum_jobs, maximum_jobs, adapt=cluster.adapt: adapt(minimum=2, maximum=2)\n"
        "    return cluster\n"
    )
    (script,) = blocks(ROOT / "docs/cluster.md", "python")
    (tmp_path / "example.py").write_text(script.replace("28", "12"))
    assert subprocess.check_output([sys.executable, "example.py"], cwd=tmp_path, text=True) == "14200\n"


@pytest.mark.posix
def test_the_commands_for_rented_machines_on_loopback(tmp_path):
    certificate, settings, commands = blocks(ROOT / "docs/cluster.md", "sh")
    subprocess.run(certificate, shell=True, cwd=tmp_path, check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        commands = commands.replace("8786", str(free.getsockname()[1])).replace(" 28", " 12")
    shell = f"SCHEDULER=127.0.0.1 HERE=127.0.0.1\n{settings}exec "
    *servers, driver = (["bash", "-c", shell + line] for line in commands.splitlines())
    running = [subprocess.Popen(server, cwd=tmp_path) for server in servers]
    try:
        assert subprocess.check_output(driver, cwd=tmp_path, timeout=600) == b"14200\n"
    finally:
        for server in reversed(running):
            server.terminate()
            server.wait()


@pytest.fixture(params=["cpu", "0"])
def device(request):
    if request.param != "cpu" and not os.environ.get("CI") and not queencount.devices():
        pytest.skip("there is no OpenCL device")
    return request.param


@pytest.mark.posix
def test_the_slurm_script(command, device, tmp_path):
    script = ["bash", ROOT / "docs/record.sbatch", "14", "2"]
    for task, words in (("1", script), ("2", [*script, device])):
        slurm = {"SLURM_ARRAY_TASK_ID": task, "SLURM_CPUS_PER_TASK": "1"}
        subprocess.run(words, cwd=tmp_path, env=os.environ | slurm, check=True)
    assert command("journal", "merge", *tmp_path.glob("*.journal")) == "365596\n"


@pytest.mark.posix
def test_the_recipe_for_rented_cards_with_folders_for_machines(device, tmp_path):
    _, estimate, count, *at_home = blocks(ROOT / "docs/rented.md", "sh")
    script = f"""
        N=12 K=3 DEVICE={device} MACHINES="1 2-3"
        rsync() {{ cp ${{1/://}} "$2"; }}
        {estimate if device != "cpu" else ""}
        for I in $MACHINES; do mkdir $I; cd $I; {count.strip()} wait $!; cd ..; done
        {"".join(at_home)}
    """
    printed = subprocess.check_output(["bash", "-ec", script], cwd=tmp_path, text=True)
    assert re.search(r"^14200\npassed: .*^total +14200$", printed, re.M | re.S), printed


@pytest.mark.parametrize(
    ("program", "tool"),
    [("nqueen.py", "python3"), ("nqueen_bits.py", "python3"), ("nqueen.cpp", "g++"), ("Main.java", "java")],
)
def test_the_tutorials_programs_count_rightly(program, tool, tmp_path):
    if not os.environ.get("CI") and not shutil.which(tool):
        pytest.skip(f"there is no {tool}")
    words = [tool, ROOT / "docs" / program]
    if tool == "g++":
        subprocess.run([*words, "-o", tmp_path / "program"], check=True)
        words = [tmp_path / "program"]
    for n in (1, 2, 7, 8):
        assert int(subprocess.check_output(words, input=f"{n}\n", text=True)) == queencount.count(n)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for name, section in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if section:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert section in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings], name
