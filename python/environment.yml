# What the Python package's tests and the linters need. mk/python.mk installs it with micromamba.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - setuptools>=77
  - cffi
  - numpy
  - gymnasium>=1.1
  - pytest
  - ruff=0.16
  - mypy=2.3
  - types-cffi
  - types-setuptools
