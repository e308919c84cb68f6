"""The examples in the docs run, print what the docs show, and exit 0 unless they say otherwise."""

import doctest
import re
import shlex
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
IS_SDIST = (ROOT / "PKG-INFO").exists()
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md")), ROOT / "csrc/exact/README.md"]


def pages_with(text):
    found = [page for page in PAGES if text in page.read_text(encoding="utf-8")]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


@pages_with(">>> ")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@pages_with("```console")
def test_console_examples(page, run):
    for block in re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        for example in block.split("$ ")[1:]:
            command, _, shown = example.partition("\n")
            if command.startswith("pip "):
                continue
            needs_shell = re.search(r"[|&;<>$*?~`]", command)
            words = ["sh", "-c", f"exec 2>&1; {command}"]
            done = run(*(words if needs_shell else shlex.split(command, comments=True)))
            printed = done.stderr + done.stdout
            stated = re.search(r"# It exits (\d)", command)
            assert done.returncode == int(stated[1] if stated else 0), printed
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pages_with("](")
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        if IS_SDIST and {"records", ".github"} & set(Path(name).parts):
            continue
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_referee_example(run):
    done = run(sys.executable, ROOT / "examples" / "referee.py", "1566")
    assert done.returncode == 0
    assert done.stdout.endswith("1 5 6 6  ->  0 4\n")
