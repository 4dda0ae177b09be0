# A game's data files. Those in any folder called data within core/games/NAME become strings in
# NAME_data.inc, so that data/town.level is NAME_town_level.

DATA_FOLDERS := $(wildcard core/games/*/data core/games/*/*/data)
DATA_FILES := $(sort $(wildcard $(DATA_FOLDERS:=/*.*)))
DATA_INCLUDES := $(sort $(foreach folder,$(DATA_FOLDERS), \
	$(BUILD)/$(word 3,$(subst /, ,$(folder)))_data.inc))

# Turns the bytes on its input into the characters of a C initialiser.
c_characters = od -A n -v -t o1 | sed "s/[0-7][0-7]*/'\\\\&',/g"

$(BUILD)/flags generated: | $(DATA_INCLUDES)
$(DATA_INCLUDES): $(BUILD)/%_data.inc: $(DATA_FOLDERS) $(DATA_FILES) mk/data.mk
	@mkdir -p $(@D)
	$(call say,GEN) for file in $(filter core/games/$*/%,$(DATA_FILES)); do \
		echo "static const char $*_$$(basename $$file | tr .- __)[] = {"; \
		< $$file $(c_characters); echo '0};'; \
	done > $@

# A game's pixel art. The files of core/games/NAME/ui/art become the lines of NAME_art.inc.
ART_FOLDERS := $(wildcard core/games/*/ui/art)
ART_FILES := $(sort $(wildcard $(ART_FOLDERS:=/*.art)))
ART_INCLUDES := $(ART_FOLDERS:core/games/%/ui/art=$(BUILD)/%_art.inc)

$(BUILD)/flags generated: | $(ART_INCLUDES)
$(ART_INCLUDES): $(BUILD)/%_art.inc: $(ART_FOLDERS) $(ART_FILES) scripts/art-to-c
	@mkdir -p $(@D)
	$(call say,GEN) scripts/art-to-c $(filter core/games/$*/%,$(ART_FILES)) > $@
