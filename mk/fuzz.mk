# make fuzz          run every fuzzer for FUZZ_SECONDS; ONLY=NAME picks one. What it learns, and any
#                    finding, stays in build/fuzz.
# make fuzz-corpus   only replay tests/fuzz/corpus, which holds seeds and past findings
# make test-asan     the tests under AddressSanitizer and UndefinedBehaviorSanitizer
# make test-tsan     the tests of threaded code under ThreadSanitizer

CLANG ?= clang
FUZZ_SECONDS ?= 300
FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/*$(ONLY)*.c)))
THREADED_TESTS := unit/learner e2e/verify_threads e2e/summary_cache e2e/sim e2e/radio e2e/board e2e/web

sanitized = $(MAKE) BUILD=$(BUILD)/$1 CC='$(CLANG)' CFLAGS='-O1 -g $3' SANITIZE=$2

.PHONY: fuzz fuzz-corpus test-asan test-tsan $(FUZZERS:%=fuzz-run/%) $(FUZZERS:%=fuzz-replay/%)
test-asan:
	+@$(call sanitized,asan,address$(comma)undefined) -k run-tests
test-tsan:
	+@$(call sanitized,tsan,thread) -k run-tests ONLY='$(THREADED_TESTS)'
fuzz-corpus:
	+@$(call sanitized,asan,address$(comma)undefined) $(FUZZERS:%=fuzz-replay/%)
fuzz:
	+@$(call sanitized,fuzz,address$(comma)undefined,-fsanitize=fuzzer-no-link) $(FUZZERS:%=fuzz-run/%)
comma := ,

$(FUZZERS:%=$(BUILD)/fuzz-%): $(BUILD)/fuzz-%: $(BUILD)/obj/tests/fuzz/%.o \
		$(call objects,$(call sources,tests/fuzz/common)) $(BUILD)/internals.a
	$(call say,LD) $(LINK) -fsanitize=fuzzer $^ $(LIBS) -o $@

$(BUILD)/fuzz-level: $(call objects,tests/support/level_promises.c)
$(BUILD)/fuzz-datagram: $(call objects,tests/support/beads.c)

$(FUZZERS:%=fuzz-replay/%): fuzz-replay/%: $(BUILD)/fuzz-%
	@$< tests/fuzz/corpus/$*/* > $<.log 2>&1 || { tail -50 $<.log; exit 1; }
	@echo '  ok tests/fuzz/corpus/$*'

$(FUZZERS:%=fuzz-run/%): fuzz-run/%: $(BUILD)/fuzz-%
	@mkdir -p $<.corpus
	@$< -max_total_time=$(FUZZ_SECONDS) -timeout=25 -artifact_prefix=$<- $<.corpus \
		tests/fuzz/corpus/$* > $<.log 2>&1 || { tail -50 $<.log; exit 1; }
	@echo "  ok $*: $$(tail -1 $<.log)"
