"""Builds the C core and the fast checker, as abi3 if they can be. pyproject.toml has the rest."""

import inspect
import os
import re
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

MSVC_FLAGS = ["/std:c11", "/experimental:c11atomics", "/O2"]
UNIX_FLAGS = ["-std=c11", "-g0", "-fvisibility=hidden"]
AT_O2 = {"portable.c", "_binding.c", "_fast.c"}
"""-O3 takes far longer on these, and gains little."""
SLOW = re.compile(r"targets|_binding|_fast")
"""These are compiled first, so that no core waits for them at the end."""
HAS_ABI3 = not sysconfig.get_config_var("Py_GIL_DISABLED")
CODE_FLAGS = [(name, str(flag)) for name, flag in vars(inspect).items() if name.startswith("CO_")]
"""The limited API hides these. _binding.pyx says why they are given."""


class BuildExtension(build_ext):
    """Chooses flags once the compiler is known, and compiles on all cores."""

    def build_extensions(self) -> None:
        """Compile each file with its own flags."""
        msvc, usual_compile = self.compiler.compiler_type == "msvc", self.compiler.compile
        asked = os.environ.get("PEGWISE_CFLAGS", "").split()  # Last, so that they win.

        def compile_one(source: str, **options: Any) -> str:
            level = ["-O2", "-ftree-vectorize"] if Path(source).name in AT_O2 else ["-O3"]
            options["extra_postargs"] = [*(MSVC_FLAGS if msvc else UNIX_FLAGS + level), *asked]
            return usual_compile([source], **options)[0]

        def compile_all(sources: list[str], **options: Any) -> list[str]:
            slowest_first = sorted(sources, key=lambda source: not SLOW.search(source))
            # MSVC's class sets itself up in its first call, which is not safe on threads.
            with ThreadPoolExecutor(1 if msvc else os.cpu_count()) as pool:
                return list(pool.map(partial(compile_one, **options), slowest_first))

        self.compiler.compile = compile_all
        for ext in self.extensions:
            ext.libraries = [] if msvc else ["m"]
        super().build_extensions()


def extension(name: str, folder: str) -> Extension:
    """Describe a Cython module, and the folder of C that it binds."""
    binding = Path("src", *name.split(".")).with_suffix(".pyx")
    sources = [path for path in Path(folder).rglob("*.c") if path.name != "main.c"]
    included = [*binding.parent.glob("*.px[di]"), *Path(folder).rglob("*.h")]
    return Extension(
        name,
        sources=[path.as_posix() for path in [binding, *sorted(sources)]],
        depends=sorted(path.as_posix() for path in [*included, *Path(folder).rglob("*.inc")]),
        include_dirs=[folder],
        define_macros=[("Py_LIMITED_API", "0x030B0000"), *CODE_FLAGS] if HAS_ABI3 else [],
        py_limited_api=HAS_ABI3,
        # Without a compiler the package still installs, and runs on its Python mirror.
        optional=not os.environ.get("PEGWISE_REQUIRE_NATIVE"),
    )


setup(
    ext_modules=[
        extension("pegwise.engine.native._binding", "csrc"),
        extension("pegwise.proofs._fast", "checker"),
    ],
    cmdclass={"build_ext": BuildExtension},
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if HAS_ABI3 else {},
)
