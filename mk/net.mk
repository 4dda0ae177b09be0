# The game in real time that tests play: Bats as it is, at 20 turns a second, with a fault, and in
# its window.

test-tools: $(BUILD)/bats.so $(BUILD)/bats-20.so $(BUILD)/tampered-bats.so $(BUILD)/restless-bats.so \
	$(BUILD)/bats_window

BATS := examples/bats.c examples/bats.h $(HEADERS) $(BUILD)/flags
SDL_INCLUDES = $(patsubst -I%,-isystem %,$(call packages,--cflags-only-I sdl2))

$(BUILD)/bats.so: $(BATS)
	$(call say,CC) $(COMPILE) -Icore -shared -fPIC $< -o $@
$(BUILD)/bats-%.so: $(BATS)
	$(call say,CC) $(COMPILE) -Icore -DTICK_HZ=$* -shared -fPIC $< -o $@

tampered_EDIT := s/cave->turns_left--/cave->bats[0].caught += 100 * (--cave->turns_left == 180)/
restless_EDIT := s/return input->size == 0 || /return /
$(BUILD)/%-bats.so: $(BATS)
	$(call say,CC) sed '$($*_EDIT)' $< | $(COMPILE) -Icore -Iexamples -shared -fPIC -x c - -o $@

$(BUILD)/bats_window: examples/bats_window.c $(BATS) $(BUILD)/libkarst.a
	$(call say,CC) $(COMPILE) -Icore $(SDL_INCLUDES) $(filter %.c %.a,$^) $(LIB_LIBS) \
		$(call packages,--libs sdl2) -o $@

.PHONY: test-namespaces test-swarm
test-namespaces: $(BUILD)/karst $(BUILD)/bats.so $(BUILD)/tampered-bats.so
	@tests/release/namespaces.py $(BUILD)
test-swarm: $(BUILD)/karst $(BUILD)/bats-20.so
	@$< --load $(BUILD)/bats-20.so net bats --swarm --runs 20000
	@$< net quest --swarm --runs 1000
