# Style and types of the Python in the tree. Tests need no annotations.

PYTHON_FILES = $(shell find examples scripts tests -name '*.py' -not -path '*/node_modules/*' \
	-not -path 'tests/compat/*/*' | sort)

.PHONY: lint-python
lint: lint-python

lint-python:
	@flake8 --max-line-length 100 $(PYTHON_FILES)
	@mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy $(filter-out tests/%,$(PYTHON_FILES))
