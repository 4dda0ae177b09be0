# Builds the programs that each release froze in tests/compat/RELEASE, with that release's header,
# against today's libraries. tests/e2e/compat_library.c runs them.

RELEASES := $(patsubst tests/compat/%/abi.c,%,$(wildcard tests/compat/*/abi.c))
FROZEN := examples/pig.so $(foreach name,examples/embed every_call,$(name)-static $(name)-shared)
test-tools: $(foreach release,$(RELEASES),$(FROZEN:%=$(BUILD)/compat/$(release)/%))

# In these rules the stem begins with the release.
build_frozen = mkdir -p $(@D) && $(LINK) -Itests/compat/$(firstword $(subst /, ,$*))/include $<

$(BUILD)/compat/%.so: tests/compat/%.c $(BUILD)/flags
	$(call say,CC) $(build_frozen) -shared -fPIC -o $@

$(BUILD)/compat/%-static: tests/compat/%.c $(BUILD)/libkarst.a
	$(call say,CC) $(build_frozen) $(BUILD)/libkarst.a $(LIB_LIBS) -o $@

$(BUILD)/compat/%-shared: tests/compat/%.c $(BUILD)/libkarst.so
	$(call say,CC) $(build_frozen) -L$(BUILD) -lkarst -o $@
