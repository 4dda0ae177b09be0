# make            build build/karst
# make run        play a hunt; ARGS=... passes flags, or another command
# make lib        build libkarst
# make test       run the tests; ONLY=NAME runs those whose file name holds NAME
# make bench      measure speed and memory against their goals; ONLY=NAME as above
# make lint       check format, layering and static analysis; `make format` mends the first
#
# WEB=0 leaves out the browser and the board, MPI=1 adds MPI, WERROR=1 makes warnings errors, and
# SANITIZE=address,undefined builds with those sanitizers. Give each kind of build its own BUILD.

BUILD ?= build
CFLAGS ?= -O2 -g
WEB ?= 1
PKG_CONFIG ?= pkg-config

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif

# ---- What there is to build ----------------------------------------------------------------------

sources = $(sort $(wildcard $(foreach depth,/* /*/* /*/*/* /*/*/*/*,$(addsuffix $(depth).c,$1))))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)

WEB_SOURCES := $(call sources,cli/web cli/board) cli/commands/serve.c
LEFT_OUT := $(if $(filter 0,$(WEB)),$(WEB_SOURCES))
LIB_SOURCES := $(call sources,core recorder replay sim)
CLI_SOURCES := $(filter-out $(LEFT_OUT),$(call sources,cli))

HEADERS := core/karst.h core/karst_ui.h core/karst_loop.h

DEFAULT_GAME := wumpus
GAMES := $(DEFAULT_GAME) $(filter-out $(DEFAULT_GAME),$(sort $(notdir $(wildcard core/games/*))))

# Simulating and verifying spend their time in these, so the program gets them optimised as one unit.
HOT_SOURCES := $(addprefix core/,bytes.c dice.c events.c fields.c random_bot.c run.c step.c) \
	recorder/reader.c replay/playback/playback.c replay/playback/verify.c \
	$(filter-out $(wildcard core/games/*/ui/*),$(call sources,core/games))

LIB_PACKAGES := libsodium libzstd jansson
PACKAGES := $(LIB_PACKAGES) inih ncursesw libserialport
PACKAGES += $(if $(filter 0,$(WEB)),,libmicrohttpd libcurl libqrencode nettle)
# Debian's wslay has no file for pkg-config.
PLAIN_PACKAGES := $(if $(filter 0,$(WEB)),,wslay)
# LIB_ONLY=1 is for `make lib` on a machine that lacks what the program needs.
ifeq ($(LIB_ONLY),1)
PACKAGES := $(LIB_PACKAGES)
PLAIN_PACKAGES :=
endif

# ---- How -----------------------------------------------------------------------------------------

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 -Wvla \
	-Wstrict-prototypes -Wmissing-prototypes -Wundef -Wwrite-strings $(if $(WERROR),-Werror)
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all)
LTO ?= $(if $(SANITIZE),,$(shell echo 'int main(void){return 0;}' | \
	$(CC) -flto=auto -x c - -o /dev/null 2>/dev/null && echo -flto=auto))
LTO := $(LTO)

packages = $(shell $(PKG_CONFIG) $1 2>/dev/null)
DEFINES := -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE -D_FILE_OFFSET_BITS=64 \
	-DWITH_WEB=$(WEB)
INCLUDES := -I. -I$(BUILD) $(patsubst -I%,-isystem %,$(call packages,--cflags-only-I $(PACKAGES)))
LIBS := $(call packages,--libs $(PACKAGES)) $(PLAIN_PACKAGES:%=-l%) -lm -ldl

COMPILE = $(CC) -std=c11 $(DEFINES) $(INCLUDES) $(CPPFLAGS) $(WARNINGS) $(SANITIZERS) -pthread \
	-fvisibility=hidden -ffp-contract=off -ffile-prefix-map=$(CURDIR)=. $(CFLAGS)
LINK = $(CC) $(SANITIZERS) -pthread $(CFLAGS) $(LDFLAGS)
say = $(if $(V),,@echo '  $1 $@';)

include $(sort $(wildcard mk/*.mk))

# Rewrites a file only when its text changes, so that what depends on it is rebuilt only then.
remember = @mkdir -p $(@D); echo '$1' | cmp -s - $@ || echo '$1' > $@

$(BUILD)/flags: FORCE
	@PKG_CONFIG='$(PKG_CONFIG)' scripts/packages check $(PACKAGES) $(PLAIN_PACKAGES)
	$(call remember,$(COMPILE) $(LINK) $(LIBS) $(LTO))

# Each file of cli/commands is a command, and each folder of core/games a game.
$(BUILD)/commands.inc: FORCE
	$(call remember,$(patsubst cli/commands/%.c,COMMAND(%),$(filter $(wildcard cli/commands/*.c),$(CLI_SOURCES))))
$(call objects,cli/main.c): $(BUILD)/commands.inc

$(BUILD)/games.inc: FORCE
	$(call remember,$(patsubst %,GAME(%),$(GAMES)))
$(call objects,core/builtin_list.c): $(BUILD)/games.inc

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call say,CC) $(COMPILE) -fPIC -MMD -MP -c $< -o $@

$(BUILD)/lto/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call say,CC) $(COMPILE) $(LTO) -MMD -MP -c $< -o $@

PROGRAM_OBJECTS := $(call objects,$(LIB_SOURCES) $(CLI_SOURCES)) $(GENERATED_OBJECTS)
HOT_OBJECTS := $(if $(LTO),$(call objects,$(HOT_SOURCES)))

# -rdynamic lets a game from --load find the functions of karst.h in the program.
$(BUILD)/karst: $(filter-out $(HOT_OBJECTS),$(PROGRAM_OBJECTS)) \
		$(patsubst $(BUILD)/obj/%,$(BUILD)/lto/%,$(HOT_OBJECTS))
	$(call say,LD) $(LINK) $(LTO) -rdynamic $^ $(LIBS) -o $@

# Everything but main(), for tests and benchmarks to pick from.
$(BUILD)/internals.a: $(filter-out $(call objects,cli/main.c),$(PROGRAM_OBJECTS))
	$(call say,AR) rm -f $@ && $(AR) qcs $@ $^

.PHONY: all run clean FORCE
all: $(BUILD)/karst

run:
	@scripts/packages install $(PACKAGES) $(PLAIN_PACKAGES)
	@$(MAKE) -s all >&2
	@$(BUILD)/karst $(if $(filter $(COMMANDS) --load,$(firstword $(ARGS))),,play) $(ARGS)
COMMANDS := $(basename $(notdir $(wildcard cli/commands/*.c)))

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj $(BUILD)/lto -name '*.d' 2>/dev/null)
