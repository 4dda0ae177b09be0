# make test-compilers     the golden recordings under gcc and clang, at -O0 and -O3
# make test-install       install, use it from outside the tree, and uninstall
# make test-without-web   the WEB=0 build
# make release-check      what takes too long for CI; as root on Debian. Its parts:
#     test-compilers        as above, and as in CI
#     test-processors       the golden recordings on other processors, under qemu-user
#     test-packages         the tarball, the .deb and a clone, each in a clean Debian root
#     test-firefox          the pages and an exported file in firefox-esr
#     test-network          the board behind nginx with https; --web=lan from another namespace
#     test-axe              axe-core finds no serious fault on any screen
#     test-crawl            Crawl's balance, and what holds for every seed of it, over 10,000 seeds
#     test-limits           the limits' tests, with the edges that take long to reach
#     test-namespaces       a world of real processes on a network that delays and loses
#     test-swarm            20,000 simulated worlds with faults drawn at random
#     test-model            see mk/model.mk
#     test-tsan, fuzz       see mk/fuzz.mk

# All that it takes to verify a recording.
VERIFIER_SOURCES := tests/release/verifier.c $(wildcard core/*.c) \
	replay/text/setting_file.c replay/text/lines.c \
	$(filter-out %/party_recording.c %/rejoin.c, \
		$(call sources,core/games recorder replay/session replay/playback))
COMPILERS := gcc-O0 gcc-O3 clang-O0 clang-O3
PROCESSORS := i386 arm64 s390x
WEB_CHECKS := test-firefox test-network test-axe

.PHONY: $(WEB_CHECKS)
.PHONY: test-compilers test-install test-without-web release-check test-processors test-packages \
	$(COMPILERS:%=golden/%) $(PROCESSORS:%=golden/%)

test-compilers: $(COMPILERS:%=golden/%)
$(COMPILERS:%=golden/%): golden/%: generated
	@mkdir -p $(BUILD)
	@$(subst -O, -O,$*) -std=c11 $(DEFINES) -I. -Icore -I$(BUILD) $(WARNINGS) $(VERIFIER_SOURCES) \
		$(call packages,--cflags --libs libsodium libzstd) -o $(BUILD)/verifier-$*
	@$(BUILD)/verifier-$* $(sort $(wildcard tests/golden/*.karst)) | diff tests/golden/expected.txt -
	@echo '  ok golden recordings with $*'

test-processors: $(PROCESSORS:%=golden/%)
$(PROCESSORS:%=golden/%): golden/%: generated
	@tests/release/cross $* $(BUILD)/cross/$* -I$(BUILD) $(DEFINES) $(WARNINGS) $(VERIFIER_SOURCES)

TRIAL_PREFIX = $(abspath $(BUILD))/installed
test-install:
	@$(MAKE) install PREFIX=$(TRIAL_PREFIX)
	@tests/release/use-installed $(TRIAL_PREFIX)
	@$(MAKE) uninstall PREFIX=$(TRIAL_PREFIX)
	@! find $(TRIAL_PREFIX) ! -type d | grep .

test-without-web:
	@$(MAKE) WEB=0 BUILD=$(BUILD)/noweb CFLAGS=-O0 LTO= all
	@! ldd $(BUILD)/noweb/karst | grep -E 'microhttpd|curl|qrencode|wslay|nettle'
	@$(BUILD)/noweb/karst play --web 2>&1 | grep -q WEB=0
	@echo '  ok the build with WEB=0'

test-packages: dist
	@tests/release/clean-root $(BUILD)/root $(BUILD)/karst-$(VERSION).tar.gz

RELEASE_TOOLS := tests/web/release/node_modules/.package-lock.json
$(RELEASE_TOOLS): tests/web/release/package-lock.json
	@cd $(<D) && npm ci --ignore-scripts --no-audit --no-fund --loglevel error

# Each runs in a network namespace of its own, so its ports are free and nothing leaves the machine.
$(WEB_CHECKS): test-%: $(BUILD)/karst $(BUILD)/frogs.so node-tools $(RELEASE_TOOLS)
	@$(TEST_ENV) unshare --net sh -ec \
		'ip link set lo up; node --test-reporter=spec tests/web/release/$*.js'

.PHONY: test-crawl
test-crawl: $(BUILD)/karst
	@tests/release/crawl-balance $<
	@CRAWL_SEEDS=10000 $(MAKE) run-tests ONLY='unit/crawl_properties unit/crawl_levels'

.PHONY: test-limits
test-limits:
	@SLOW_EDGES=1 $(MAKE) run-tests ONLY=limits

release-check:
	@for part in $(WEB_CHECKS) test-limits test-namespaces test-compilers test-processors test-tsan \
		test-packages test-swarm test-crawl test-model fuzz; do $(MAKE) $$part || exit; done
