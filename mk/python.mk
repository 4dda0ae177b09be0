# The Python package, and the style and types of all the Python in the tree. The tools come from
# conda-forge, into PYTHON_ENV; no other part of the build needs them.
#
# make test-python           pytest, on the package as pip builds it from this tree; takes ONLY
# make test-python-install   install the last commit by its git URL, and run the manual's example
# make bench-python          the environments' speed; `make bench` runs it too

PYTHON_ENV ?= build/python-env
PYTHON_TOOLS := $(PYTHON_ENV)/ready
PYTHON_BIN := $(abspath $(PYTHON_ENV))/bin
PYTHON_SITE := $(abspath $(BUILD))/python-site
WITH_PACKAGE = $(TEST_ENV) PYTHONPATH=$(PYTHON_SITE) $(PYTHON_BIN)/python

.PHONY: python-tools python-package lint-python format-python test-python test-python-install \
	bench-python print-libs
python-tools: $(PYTHON_TOOLS)
# By way of a copy, so that the tools are installed again only if the list's text has changed.
$(PYTHON_ENV).yml: FORCE
	@mkdir -p $(@D); cmp -s python/environment.yml $@ || cp python/environment.yml $@
$(PYTHON_TOOLS): $(PYTHON_ENV).yml
	@command -v micromamba > /dev/null || \
		{ echo 'The Python checks need micromamba, to install their tools.' >&2; exit 1; }
	@rm -rf $(PYTHON_ENV)
	$(call say,ENV) micromamba create -q -y -p $(abspath $(PYTHON_ENV)) -f $< > /dev/null
	@touch $@

# For setup.py.
print-libs:
	@echo $(LIB_LIBS)

python-package: $(BUILD)/libkarst.a $(PYTHON_TOOLS)
	$(call say,PIP) KARST_LIBRARY=$(abspath $<) MAKEFLAGS= $(PYTHON_BIN)/python -m pip install \
		--quiet --root-user-action ignore --no-index --no-build-isolation --no-deps --upgrade \
		--target $(PYTHON_SITE) .

lint: lint-python
lint-python: $(PYTHON_TOOLS)
	@$(PYTHON_BIN)/ruff check --quiet --no-cache
	@$(PYTHON_BIN)/ruff format --quiet --no-cache --diff --exclude '*.md' --exclude tests/compat
	@$(PYTHON_BIN)/mypy --no-error-summary --cache-dir $(BUILD)/mypy

format-python: $(PYTHON_TOOLS)
	@$(PYTHON_BIN)/ruff check --quiet --no-cache --fix-only
	@$(PYTHON_BIN)/ruff format --quiet --no-cache --exclude '*.md' --exclude tests/compat

test-python: python-package $(addprefix $(BUILD)/,karst pig.so frogs.so bats.so)
	@$(WITH_PACKAGE) -B -m pytest -q -p no:cacheprovider python/tests $(if $(ONLY),-k '$(ONLY)')

test-python-install: $(PYTHON_TOOLS)
	@MAKEFLAGS= tests/release/pip-install $(PYTHON_BIN)/python

bench-python: python-package $(BUILD)/nose_loop
	@$(WITH_PACKAGE) tests/bench/environments.py
