# The web page. Building it takes only POSIX tools; its lint and browser tests take Node.js.
#
# make test-web   play the page in the chromium on PATH, or in the one that CHROMIUM names

PAGE := cli/web/page

ifneq ($(WEB),0)
GENERATED_OBJECTS += $(BUILD)/obj/page_files.o
endif

# A folder's files of each kind are joined into one string. The scripts are modules that import by
# name alone and do nothing until main.js starts them, so dropping their import and export words
# joins them.
files_of = $(sort $(wildcard $1/*.$2))
markup_of = cat /dev/null $(call files_of,$1,html)
style_of = cat /dev/null $(wildcard $1/base.css) $(filter-out %/base.css,$(call files_of,$1,css))
script_of = sed -e '/^import .*;$$/d' -e '/^import /,/;$$/d' -e 's/^export //' /dev/null \
	$(filter-out %/main.js,$(call files_of,$1,js)) $(wildcard $1/main.js)

# Defines the strings $2_markup, $2_style and $2_script from folder $1, with the C type $3.
embed = $(foreach kind,markup style script,echo '$3 $2_$(kind)[] = {'; $(call $(kind)_of,$1) | \
	$(c_characters); echo '0};';)

# A game's screen includes NAME_page.inc, for NAME_page_script, NAME_page_style and NAME_page_markup.
GAME_PAGES := $(wildcard core/games/*/page)
GAME_PAGE_INCLUDES := $(GAME_PAGES:core/games/%/page=$(BUILD)/%_page.inc)
$(BUILD)/flags generated: | $(GAME_PAGE_INCLUDES)
$(GAME_PAGE_INCLUDES): $(BUILD)/%_page.inc: $(GAME_PAGES) $(wildcard $(GAME_PAGES:=/*)) mk/web.mk
	@mkdir -p $(@D)
	$(call say,GEN) { $(call embed,core/games/$*/page,$*_page,static const char) } > $@

$(BUILD)/page_files.c: $(PAGE) $(wildcard $(PAGE)/*) mk/web.mk
	@mkdir -p $(@D)
	$(call say,GEN) { echo '#include "cli/web/page.h"'; $(call embed,$(PAGE),host_page,const char) } > $@

$(BUILD)/obj/page_files.o: $(BUILD)/page_files.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call say,CC) $(COMPILE) -c $< -o $@

NODE_TOOLS := node_modules/.package-lock.json
PRETTIER := node_modules/.bin/prettier --log-level warn $(PAGE) $(GAME_PAGES) core/*.d.ts replay/view/*.d.ts tests/web tests/clients

$(NODE_TOOLS): package-lock.json
	@npm ci --ignore-scripts --no-audit --no-fund --loglevel error

.PHONY: node-tools test-web lint-web format-web
node-tools: $(NODE_TOOLS)
lint: lint-web
bench-tools: $(if $(findstring quest_page,$(BENCHES)),$(NODE_TOOLS))

lint-web: $(NODE_TOOLS)
	@$(PRETTIER) --check
	@node_modules/.bin/eslint --config tests/web/eslint.config.js $(PAGE) $(GAME_PAGES) tests/web tests/clients
	@node_modules/.bin/tsc --project $(PAGE)/tsconfig.json

format-web: $(NODE_TOOLS)
	@$(PRETTIER) --write

PIG_SCREENS := $(BUILD)/pig_canvas.so $(BUILD)/pig_script.so
$(PIG_SCREENS): tests/web/pig_screen.c $(HEADERS) $(BUILD)/flags
	$(call say,CC) $(COMPILE) -Icore $(if $(filter %_script.so,$@),-DSCRIPTED) -shared -fPIC $< -o $@

test-web: $(BUILD)/karst $(BUILD)/pig.so $(BUILD)/frogs.so $(BUILD)/bats.so $(PIG_SCREENS) $(NODE_TOOLS)
	@$(TEST_ENV) node --test-reporter=spec tests/web/all.js
