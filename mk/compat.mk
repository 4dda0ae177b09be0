# Builds the programs that each release froze in tests/compat/RELEASE, with that release's headers,
# against today's libraries. A file with no main() is a plug-in. tests/e2e/compat_*.c run them.

FROZEN := $(wildcard tests/compat/*/every_call*.c tests/compat/*/examples/*.c)
FROZEN_PROGRAMS := $(shell grep -l '^int main' $(FROZEN) /dev/null)
FROZEN_PLUGINS := $(filter-out $(FROZEN_PROGRAMS),$(FROZEN))

.PHONY: compat-tools
test-tools: compat-tools
compat-tools: $(FROZEN_PLUGINS:tests/%.c=$(BUILD)/%.so) \
	$(foreach linkage,static shared,$(FROZEN_PROGRAMS:tests/%.c=$(BUILD)/%-$(linkage)))

# In these rules the stem begins with the release.
build_frozen = mkdir -p $(@D) && $(LINK) -Itests/compat/$(firstword $(subst /, ,$*))/include $<

$(BUILD)/compat/%.so: tests/compat/%.c $(BUILD)/flags
	$(call say,CC) $(build_frozen) -shared -fPIC -o $@

$(BUILD)/compat/%-static: tests/compat/%.c $(BUILD)/libkarst.a
	$(call say,CC) $(build_frozen) -rdynamic $(BUILD)/libkarst.a $(LIB_LIBS) -o $@

$(BUILD)/compat/%-shared: tests/compat/%.c $(BUILD)/libkarst.so
	$(call say,CC) $(build_frozen) -L$(BUILD) -lkarst -o $@

# make test-old-binary   builds 1.0.0's program from git history, and has it play with today's

OLD_COMMIT := 21f93e82f0c9c57990f71da7277841b54314c267
OLD_TREE := $(BUILD)/old-release
# A long game waits for the disk after each of its turns.
IN_MEMORY := $(addprefix TMPDIR=,$(wildcard /dev/shm))

.PHONY: test-old-binary
test-old-binary:
	@if git cat-file -e '$(OLD_COMMIT)^{commit}' 2> /dev/null; then \
		$(MAKE) $(OLD_TREE)/build/karst $(addprefix $(BUILD)/,karst ptyshim.so old-binary-test) && \
		$(TEST_ENV) $(IN_MEMORY) KARST_OLD=$(abspath $(OLD_TREE))/build \
			$(BUILD)/old-binary-test < /dev/null; \
	else \
		echo '  skipped test-old-binary: it needs a git clone that has commit $(OLD_COMMIT)'; \
	fi

# Each variable is given, since the old Makefile would otherwise inherit this build's.
$(OLD_TREE)/build/karst:
	@mkdir -p $(OLD_TREE) && git archive $(OLD_COMMIT) | tar -x -C $(OLD_TREE)
	$(call say,MAKE) $(MAKE) -s -C $(OLD_TREE) BUILD=build CFLAGS=-O0 WEB=0 LTO= MPI= SANITIZE= \
		WERROR= > /dev/null

$(BUILD)/old-binary-test: $(call objects,tests/release/old_binary.c) $(BUILD)/support.a \
		$(BUILD)/internals.a
	$(call say,LD) $(LINK) $^ $(TEST_LIBS) -o $@
