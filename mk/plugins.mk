# Plug-ins that tests load: each is a file of tests/plugins, built with a number for its macro.

test-tools: $(foreach n,1 2 3,$(BUILD)/climb-$n.so) $(foreach n,1 99,$(BUILD)/coward-$n.so)
test-tools: $(BUILD)/tower-8.so

$(BUILD)/tower-%.so: tests/plugins/tower.c core/karst.h $(BUILD)/flags
	$(call say,CC) $(COMPILE) -Icore -DHASH_EVERY=$* -shared -fPIC $< -o $@
$(BUILD)/climb-%.so: tests/plugins/climb.c core/karst.h $(BUILD)/flags
	$(call say,CC) $(COMPILE) -Icore -DRELEASE=$* -shared -fPIC $< -o $@
$(BUILD)/coward-%.so: tests/plugins/coward.c core/karst.h $(BUILD)/flags
	$(call say,CC) $(COMPILE) -Icore -DOLDEST=$* -shared -fPIC $< -o $@
