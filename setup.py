"""Builds karst._native: libkarst, made by the Makefile, with cffi's bindings to karst.h.

KARST_LIBRARY may name a libkarst.a that has been built already.
"""

import os
import re
import subprocess
from pathlib import Path

from cffi import FFI
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError

HEADER = Path("core/karst.h").read_text("utf-8")


def run(*command: str, text: str = "") -> str:
    """A command's output. What it complains of, such as a missing library, becomes the error."""
    try:
        ran = subprocess.run(command, input=text, text=True, capture_output=True)
    except FileNotFoundError:
        raise CompileError(f"karst needs {command[0]} to build, and it is missing") from None
    if ran.returncode != 0:
        raise CompileError(ran.stderr)
    return ran.stdout


def declarations() -> str:
    """karst.h as cffi reads it: with no macros, and without the tables that plug-ins define."""
    own = re.sub(r"^(#include|KARST_API extern) .*", "", HEADER, flags=re.MULTILINE)
    return run(*os.environ.get("CC", "cc").split(), "-E", "-P", "-undef", "-", text=own)


class BuildNative(build_ext):
    def build_extension(self, extension: Extension) -> None:
        folder = Path(self.build_temp)
        folder.mkdir(parents=True, exist_ok=True)
        make = ("make", "-s", f"BUILD={folder}/libkarst", "LIB_ONLY=1")
        library = os.environ.get("KARST_LIBRARY", f"{folder}/libkarst/libkarst.a")
        if "KARST_LIBRARY" not in os.environ:
            run(*make, library)

        ffi = FFI()
        ffi.cdef(declarations())
        ffi.set_source(extension.name, '#include "core/karst.h"')
        ffi.emit_c_code(f"{folder}/native.c")
        extension.sources = [f"{folder}/native.c"]
        extension.extra_objects = extension.depends = [library]
        extension.extra_link_args = run(*make, "print-libs").split()
        super().build_extension(extension)


setup(
    version=re.findall(r'define KARST_VERSION "(.*)"', HEADER)[0],
    ext_modules=[Extension("karst._native", [], include_dirs=["."], py_limited_api=True)],
    cmdclass={"build_ext": BuildNative},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
