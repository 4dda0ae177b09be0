# Each file in tests/unit and tests/e2e is a cmocka program, and each in tests/bench a benchmark.

TEST_PACKAGES := cmocka gnuplot tmux python3 curl sdl2 Xvfb xdotool
TEST_LIBS := $(call packages,--libs cmocka) $(LIBS)

chosen = $(foreach file,$(filter-out $(TESTS_LEFT_OUT),$(call sources,$1)), \
	$(if $(ONLY),$(if $(strip $(foreach part,$(ONLY),$(findstring $(part),$(file)))),$(file)),$(file)))
TESTS_LEFT_OUT := $(if $(filter 0,$(WEB)),$(wildcard tests/*/web*.c tests/*/board*.c tests/*/*_page.c))
TESTS := $(patsubst %.c,$(BUILD)/%,$(call chosen,tests/unit tests/e2e))
BENCHES := $(patsubst %.c,$(BUILD)/%,$(call chosen,tests/bench))

# Tests find the program, and whatever else is built for them, through these two variables.
TEST_ENV := KARST_BUILD=$(abspath $(BUILD)) KARST_SOURCE=$(CURDIR)

$(BUILD)/support.a: $(call objects,$(filter-out $(TESTS_LEFT_OUT),$(call sources,tests/support)))
	$(call say,AR) rm -f $@ && $(AR) qcs $@ $^

$(TESTS) $(BENCHES): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/support.a $(BUILD)/internals.a
	@mkdir -p $(@D)
	$(call say,LD) $(LINK) $(filter %.o %.a,$^) $(TEST_LIBS) -o $@

# Whatever a test or benchmark runs. Other files in mk/ add to these two targets.
test-tools: $(BUILD)/karst $(BUILD)/libkarst.a
bench-tools: $(BUILD)/karst $(BUILD)/nose_loop

$(BUILD)/nose_loop: tests/reference/nose_loop.c
	@mkdir -p $(@D)
	$(call say,CC) $(CC) -O2 $< -o $@

$(TESTS:=.run): %.run: % | test-tools
	@$(TEST_ENV) $< > $<.log 2>&1 < /dev/null || { cat $<.log; echo 'FAILED: $<'; exit 1; }
	@echo '  ok $(patsubst $(BUILD)/%,%,$<)'

.PHONY: packages test run-tests test-tools bench bench-tools $(TESTS:=.run)
packages:
	@scripts/packages install $(PACKAGES) $(PLAIN_PACKAGES) $(TEST_PACKAGES)

# A second make, since this one asked pkg-config before the packages were there.
test: packages
	@$(MAKE) -k run-tests

run-tests: $(TESTS:=.run)
	@cat $(TESTS:=.log) /dev/null | awk '/^\[ +OK \]/ { ok++ } /^\[ +SKIPPED \] [a-z]/ { s[$$4] } \
		END { for (t in s) n++; printf "%d passed, 0 failed, %d skipped\n", ok, n; exit !ok }'

# One at a time, so that none is measured against another.
bench: $(BENCHES) bench-tools
	@missed=0; for bench in $(BENCHES); do $(TEST_ENV) $$bench || missed=1; done; \
		$(if $(if $(ONLY),$(findstring $(ONLY),python),all),$(MAKE) bench-python || missed=1;) exit $$missed

# Games for --load: the tutorial's, and the same with one mistake each for `karst check` to find.
PIG_MISTAKES := unlisted global range
unlisted_EDIT := /KARST_FIELD(list, pig->pot/d
global_EDIT := s/pig->seat = (int)karst_below(dice, pig->seats)/static int games; pig->seat = games++ % 2/
range_EDIT := s/pig->pot, 0, MAX_POINTS/pig->pot, 0, 9/

# A game with many more, which a setting chooses among. A sanitizer would report them before karst.
test-tools: $(BUILD)/faulty.so
$(BUILD)/faulty.so: tests/games/faulty.c $(HEADERS) $(BUILD)/flags
	$(call say,CC) $(filter-out $(SANITIZERS),$(COMPILE)) -Icore -shared -fPIC $< -o $@

test-tools: $(BUILD)/frogs.so $(BUILD)/pig.so $(PIG_MISTAKES:%=$(BUILD)/pig-%.so)
$(BUILD)/pig.so $(BUILD)/frogs.so: $(BUILD)/%.so: examples/%.c $(HEADERS) $(BUILD)/flags
	$(call say,CC) $(COMPILE) -Icore -shared -fPIC $< -o $@
$(BUILD)/pig-%.so: examples/pig.c core/karst.h $(BUILD)/flags
	$(call say,CC) sed '$($*_EDIT)' $< | $(COMPILE) -w -Icore -shared -fPIC -x c - -o $@
