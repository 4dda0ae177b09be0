# Format, layering and static analysis. FILES=... narrows `format` and `tidy` to some C files.

FILES ?= $(shell find core recorder replay sim cli tests examples -name '*.[ch]' \
	-not -path '*/node_modules/*' -not -path 'tests/compat/*/*' 2>/dev/null | sort)
override FILES := $(strip $(FILES))
TIDY := $(patsubst %,tidy/%,$(filter %.c,$(FILES)))
SHELL_SCRIPTS = $(shell grep -rlE '^#!.*(/| )(ba)?sh$$' .ci scripts tests packaging \
	--exclude-dir=node_modules) packaging/karst.bash

.PHONY: lint format check-format layers tidy $(TIDY) shellcheck
lint: check-format layers tidy shellcheck

format:
	@clang-format -i $(FILES)

check-format:
	@clang-format --dry-run --Werror $(FILES)

layers: $(call objects,$(LIB_SOURCES) $(CLI_SOURCES))
	@scripts/check-layers $(BUILD)/obj

# A quarter of the analyser's usual budget for a function, which keeps CI within its time.
ANALYSIS := -Xclang -analyzer-config -Xclang max-nodes=56000

tidy: $(TIDY)
$(TIDY): tidy/%: | generated
	@out=$$(clang-tidy --quiet $* -- -std=c11 $(DEFINES) $(INCLUDES) $(SDL_INCLUDES) -Icore $(ANALYSIS) 2>&1) || \
		{ echo "$$out"; exit 1; }

# Headers that the build makes. Other files in mk/ add to this target.
.PHONY: generated
generated: $(BUILD)/commands.inc $(BUILD)/games.inc

shellcheck:
	@shellcheck $(SHELL_SCRIPTS)
