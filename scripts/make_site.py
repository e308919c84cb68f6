"""Writes site/: the page with the engine in WebAssembly, for any static host.

Usage: make_site.py TOOLS, where TOOLS is a conda environment with Emscripten and CPython 3.13.
`make site` makes that. Pyodide comes from npm.
"""

import hashlib
import inspect
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from pegwise import Pegs, PegwiseError
from pegwise.games.catalog import NAMED_GAMES
from pegwise.games.rules import MODES
from pegwise.web.browser import Records
from pegwise.web.service.context import Context
from pegwise.web.service.solo import describe_board

ROOT = Path(__file__).parents[1]
PACKAGE, SITE, WORK = ROOT / "src" / "pegwise", ROOT / "site", ROOT / "build" / "site"
PYODIDE = "0.29.5"
"""It was built with the Emscripten and the CPython that the Makefile installs."""
PYODIDE_FILES = (
    *("pyodide.mjs", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip"),
    "pyodide-lock.json",
)
FLAGS = ["-fPIC", "-msimd128", "-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm"]
LEFT_OUT = ("cli", "envs", "proofs", "server", "static", "stdio", "__pycache__")
POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'"
NOTICE = f"""This site is pegwise, under the MIT licence: see LICENSE.txt.
WORDS.txt has the notice of its word lists.

It runs on Pyodide {PYODIDE} and its library hiwire, under the Mozilla Public License 2.0:
https://mozilla.org/MPL/2.0/. Their sources are at https://github.com/pyodide/pyodide and
https://github.com/hoodmane/hiwire. Pyodide holds CPython and the libraries whose licences follow.
The notices of the code that CPython itself takes from others, such as HACL* and the Mersenne
Twister, are at https://docs.python.org/3.13/license.html.
"""
LIBRARIES = ("python", "bzip2", "libexpat", "libffi", "libmpdec", "libzlib", "emscripten")
"""conda-forge's packages of what is linked into Pyodide. Unlike npm's, they have the licences."""
RUNTIME = {"musl": "libc/musl/COPYRIGHT", "LLVM's runtime libraries": "libcxx/LICENSE.TXT"}


def run(*words: object) -> None:
    """Run a command in the folder of the work."""
    subprocess.run(list(map(str, words)), check=True, cwd=WORK)


def headers(tools: Path) -> Path:
    """Return a copy of CPython's headers with the sizes of wasm32."""
    folder = shutil.copytree(tools / "include" / "python3.13", WORK / "include")
    config = (folder / "pyconfig.h").read_text()
    narrow = r"(?m)^(#define (?:SIZEOF|ALIGNOF)_(?:LONG|VOID_P|SIZE_T|UINTPTR_T|PTHREAD_T)) 8$"
    (folder / "pyconfig.h").write_text(re.sub(narrow, r"\1 4", config))
    return folder


def build_engine(tools: Path, target: Path) -> None:
    """Compile the C core and its binding."""
    run(sys.executable, "-m", "cython", PACKAGE / "engine/native/_binding.pyx", "-o", "_binding.c")
    code_flags = [f"-D{name}={v}" for name, v in vars(inspect).items() if name.startswith("CO_")]
    options = [*FLAGS, "-std=c11", "-DNDEBUG", "-DPy_LIMITED_API=0x030B0000", *code_flags]
    options += [f"-I{ROOT / 'csrc'}", f"-I{headers(tools)}", "-fvisibility=hidden"]
    sources = [WORK / "_binding.c", *sorted((ROOT / "csrc").rglob("*.c"))]

    def compiled(number: int) -> str:
        level = "-Os" if sources[number].name in ("_binding.c", "portable.c") else "-O3"
        run("emcc", "-c", level, *options, sources[number], "-o", f"{number}.o")
        return f"{number}.o"

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = list(pool.map(compiled, range(len(sources))))
    # conda-forge's wasm-opt is too old for these exceptions, so the link does not optimise.
    exports = "-sEXPORTED_FUNCTIONS=_PyInit__binding"
    run("emcc", *FLAGS, "-O0", "-g0", "-sSIDE_MODULE=2", exports, *objects, "-o", target)


def pack_package(tools: Path) -> None:
    """Write the package as bytecode, which spares each visit the compiling."""
    ignored = shutil.ignore_patterns(*LEFT_OUT, "*.so", "*.c", "*.pyx", "*.px[di]", "*.pyi")
    copy = shutil.copytree(PACKAGE, WORK / "python" / "pegwise", ignore=ignored)
    build_engine(tools, copy / "engine" / "native" / "_binding.so")
    run(tools / "bin" / "python", "-m", "compileall", "-qb", "-s", copy.parent, copy)
    for source in list(copy.rglob("*.py")):
        source.unlink()
    shutil.make_archive(str(SITE / "engine" / "pegwise"), "zip", copy.parent)


def add_pyodide() -> None:
    """Copy Pyodide's own files, without any package for it."""
    run("npm", "pack", "--silent", f"pyodide@{PYODIDE}")
    with tarfile.open(WORK / f"pyodide-{PYODIDE}.tgz") as archive:
        for name in PYODIDE_FILES:
            member = archive.extractfile(f"package/{name}")
            assert member
            # Many hosts have no type for .mjs, and browsers then refuse it.
            (SITE / "engine" / name.replace(".mjs", ".js")).write_bytes(member.read())


def add_page() -> None:
    """Copy the page, and describe the named games for it."""
    shutil.copytree(PACKAGE / "web" / "static", SITE / "static")
    page = (SITE / "static" / "index.html").rename(SITE / "index.html")
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n    <title>'
    text = page.read_text("utf-8").replace('data-host="server"', 'data-host="browser"')
    page.write_text(text.replace("<title>", policy), "utf-8")
    context, boards = Context(Records({}), Pegs()), {}
    for name in NAMED_GAMES:
        for mode in MODES:
            with suppress(PegwiseError):  # Pegs have no hard mode.
                boards[f"{name} {mode}"] = describe_board(context, game=name, mode=mode)
    (SITE / "engine" / "boards.json").write_text(json.dumps(boards))


def add_licences(tools: Path) -> None:
    """Write the notices that must go with the site's files."""
    (system,) = tools.glob("lib/emscripten-*/system/lib")
    files = {name: [system / path] for name, path in RUNTIME.items()}
    for record in (json.loads(path.read_bytes()) for path in tools.glob("conda-meta/*.json")):
        if record["name"] in LIBRARIES:
            files[record["name"]] = sorted(
                Path(record["extracted_package_dir"]).glob("info/licenses/*")
            )
    parts = [NOTICE]
    for name in (*LIBRARIES, *RUNTIME):
        if not files.get(name):
            sys.exit(f"micromamba's cache has lost the licence of {name}; delete {tools}")
        parts += [f"===== {name} =====", *(path.read_text("utf-8") for path in files[name])]
    (SITE / "NOTICE.txt").write_text("\n\n".join(parts), "utf-8")
    shutil.copy(ROOT / "LICENSE", SITE / "LICENSE.txt")
    shutil.copy(PACKAGE / "games" / "english" / "NOTICE", SITE / "WORDS.txt")


def add_offline() -> None:
    """Write the service worker, which changes whenever any other file does."""
    files = sorted(path for path in SITE.rglob("*") if path.is_file())
    version = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]
    names = [path.relative_to(SITE).as_posix().replace("index.html", "./") for path in files]
    head = f'const VERSION = "{version}";\nconst FILES = {json.dumps(names)};\n'
    (SITE / "offline.js").write_text(head + Path(__file__).with_name("offline.js").read_text())


def main(tools: Path) -> None:
    """Build the site anew."""
    for folder in (SITE, WORK):
        shutil.rmtree(folder, ignore_errors=True)
    (SITE / "engine").mkdir(parents=True)
    WORK.mkdir(parents=True)
    add_pyodide()
    pack_package(tools)
    add_page()
    add_licences(tools)
    add_offline()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
