# ptyshim.so lets the real libserialport open a pseudo-terminal, in tests only. It is built without
# the project's defines, one of which would rename the functions that it replaces.

test-tools: $(BUILD)/ptyshim.so

$(BUILD)/ptyshim.so: $(BUILD)/ptyshim.o
	$(call say,LD) $(CC) -shared $< -o $@

# This test opens ports itself, so it has the shim linked in.
$(BUILD)/tests/e2e/air_serial: $(BUILD)/ptyshim.o

$(BUILD)/ptyshim.o: tests/reference/ptyshim.c
	@mkdir -p $(@D)
	$(call say,CC) $(CC) -O2 -fPIC -c $< -o $@

# make test-mesh-clients   Meshtastic's and MeshCore's own clients, against the emulated nodes
.PHONY: test-mesh-clients
test-mesh-clients: $(BUILD)/karst node-tools
	@$(TEST_ENV) node --test-reporter=spec tests/clients/mesh.js
