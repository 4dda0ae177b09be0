# The web page. Building it takes only POSIX tools; its lint and browser tests take Node.js.
#
# make test-web   play the page in the chromium on PATH, or in the one that CHROMIUM names

PAGE := cli/web/page

ifneq ($(WEB),0)
GENERATED_OBJECTS += $(BUILD)/obj/page_files.o
endif

# The scripts are modules that import by name alone and do nothing until main.js starts them, so
# dropping their import and export words joins them into one.
PAGE_HTML := $(sort $(wildcard $(PAGE)/*.html))
PAGE_CSS := $(PAGE)/base.css $(filter-out %/base.css,$(sort $(wildcard $(PAGE)/*.css)))
PAGE_JS := $(filter-out %/main.js,$(sort $(wildcard $(PAGE)/*.js))) $(PAGE)/main.js
JOIN_MODULES := sed -e '/^import .*;$$/d' -e '/^import /,/;$$/d' -e 's/^export //'

# Turns the output of command $2 into a string called $1.
embed = echo 'const unsigned char $1[] = {'; \
	$2 | od -A n -v -t u1 | sed 's/[0-9][0-9]*/&,/g'; echo '0};';

$(BUILD)/page_files.c: $(PAGE_HTML) $(PAGE_CSS) $(PAGE_JS) $(PAGE) mk/web.mk
	@mkdir -p $(@D)
	$(call say,GEN) { echo '#include "cli/web/page.h"'; $(call embed,page_html,cat $(PAGE_HTML)) \
		$(call embed,page_css,cat $(PAGE_CSS)) \
		$(call embed,page_js,$(JOIN_MODULES) $(PAGE_JS)) } > $@

$(BUILD)/obj/page_files.o: $(BUILD)/page_files.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call say,CC) $(COMPILE) -c $< -o $@

NODE_TOOLS := node_modules/.package-lock.json
PRETTIER := node_modules/.bin/prettier --log-level warn $(PAGE) tests/web

$(NODE_TOOLS): package-lock.json
	@npm ci --ignore-scripts --no-audit --no-fund --loglevel error

.PHONY: node-tools test-web lint-web format-web
node-tools: $(NODE_TOOLS)
lint: lint-web

lint-web: $(NODE_TOOLS)
	@$(PRETTIER) --check
	@node_modules/.bin/eslint --config tests/web/eslint.config.js $(PAGE) tests/web
	@node_modules/.bin/tsc --project $(PAGE)/tsconfig.json

format-web: $(NODE_TOOLS)
	@$(PRETTIER) --write

test-web: $(BUILD)/karst $(BUILD)/pig.so $(NODE_TOOLS)
	@$(TEST_ENV) node --test-reporter=spec tests/web/all.js
