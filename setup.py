"""Builds the C core into one abi3 extension. Everything else is in pyproject.toml."""

import os
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

MSVC_FLAGS = ["/std:c11", "/experimental:c11atomics", "/O2"]
UNIX_FLAGS = ["-std=c11", "-O3", "-g0", "-fvisibility=hidden"]


class BuildExtension(build_ext):
    """Chooses flags once the compiler is known."""

    def build_extension(self, ext: Extension) -> None:
        """Compile with this compiler's flags."""
        msvc = self.compiler.compiler_type == "msvc"
        own = os.environ.get("PEGWISE_CFLAGS", "").split()  # Last, so that they win.
        ext.extra_compile_args = [*(MSVC_FLAGS if msvc else UNIX_FLAGS), *own]
        ext.libraries = [] if msvc else ["m"]
        super().build_extension(ext)


def core_files(*patterns: str) -> list[str]:
    """List files under csrc/."""
    return sorted(path.as_posix() for pattern in patterns for path in Path("csrc").rglob(pattern))


setup(
    ext_modules=[
        Extension(
            "pegwise.engine._native",
            sources=["src/pegwise/engine/_native.pyx", *core_files("*.c")],
            depends=[
                "src/pegwise/engine/core.pxd",
                "src/pegwise/engine/search.pxi",
                *core_files("*.h", "*.inc"),
            ],
            include_dirs=["csrc"],
            define_macros=[("Py_LIMITED_API", "0x030B0000")],
            py_limited_api=True,
            # Without a compiler the package still installs, and runs on its Python mirror.
            optional=not os.environ.get("PEGWISE_REQUIRE_NATIVE"),
        )
    ],
    cmdclass={"build_ext": BuildExtension},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
