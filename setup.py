"""Builds the C core and the fast checker as abi3 extensions. All else is in pyproject.toml."""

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
        define_macros=[("Py_LIMITED_API", "0x030B0000")],
        py_limited_api=True,
        # Without a compiler the package still installs, and runs on its Python mirror.
        optional=not os.environ.get("PEGWISE_REQUIRE_NATIVE"),
    )


setup(
    ext_modules=[
        extension("pegwise.engine.native._binding", "csrc"),
        extension("pegwise.proofs._fast", "checker"),
    ],
    cmdclass={"build_ext": BuildExtension},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
