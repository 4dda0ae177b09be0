# make test-model   search the models of the party protocol with spin; see docs/protocol-model.md

.PHONY: test-model
test-model:
	@CC='$(CC)' tests/model/check $(BUILD)/model
