# setup.py builds this module from karst.h.
from typing import Any

ffi: Any
lib: Any
