# make lib        libkarst.a and libkarst.so, which export only the names in karst.h
# make install    under PREFIX, and under DESTDIR before that; `make uninstall` takes it away
# make dist       a source tarball of the last commit
# make deb        a Debian package

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
OBJCOPY ?= objcopy

VERSION := $(shell sed -n 's/.*define KARST_VERSION "\(.*\)"/\1/p' core/karst.h)
SONAME := libkarst.so.$(firstword $(subst ., ,$(VERSION)))
LIB_LIBS = $(call packages,--libs $(LIB_PACKAGES)) -lm -ldl -pthread

.PHONY: lib install uninstall dist deb
lib: $(BUILD)/libkarst.a $(BUILD)/libkarst.so

# One object, so that the names which its parts share can be hidden from a program's own.
$(BUILD)/libkarst.a: $(call objects,$(LIB_SOURCES))
	@$(CC) -r -nostdlib -Wl,--force-group-allocation $^ -o $(BUILD)/libkarst.o
	@$(OBJCOPY) --localize-hidden $(BUILD)/libkarst.o
	$(call say,AR) rm -f $@ && $(AR) qcs $@ $(BUILD)/libkarst.o

$(BUILD)/libkarst.so: $(call objects,$(LIB_SOURCES))
	$(call say,LD) $(LINK) -shared -Wl,-soname,$(SONAME) $^ $(LIB_LIBS) -o $@

$(BUILD)/karst.1: $(BUILD)/karst
	$(call say,MAN) $< manual > $@

$(BUILD)/karst.pc: packaging/karst.pc.in FORCE
	@mkdir -p $(@D)
	@sed -e 's|@PREFIX@|$(PREFIX)|' -e 's|@LIBDIR@|$(LIBDIR)|' -e 's|@VERSION@|$(VERSION)|' \
		-e 's|@LIBS@|$(strip $(LIB_LIBS))|' $< > $@

# Each entry is SOURCE:PLACE, with the place under PREFIX or under LIBDIR.
UNDER_PREFIX := $(BUILD)/karst:bin/karst $(foreach file,$(HEADERS),$(file):include/$(notdir $(file))) \
	$(BUILD)/karst.1:share/man/man1/karst.1 \
	packaging/karst.bash:share/bash-completion/completions/karst \
	packaging/karst.zsh:share/zsh/site-functions/_karst \
	packaging/karst.fish:share/fish/vendor_completions.d/karst.fish \
	$(foreach file,README.md LICENSE $(wildcard docs/*.md docs/img/* examples/*.*), \
		$(file):share/doc/karst/$(file))
UNDER_LIBDIR := $(BUILD)/libkarst.a:libkarst.a $(BUILD)/libkarst.so:libkarst.so.$(VERSION) \
	$(BUILD)/karst.pc:pkgconfig/karst.pc

# Runs a command for each file, with $$from and $$to set.
each_installed = \
	each() { from=$${2%%:*}; to="$(DESTDIR)$$1/$${2\#*:}"; $1; }; \
	for entry in $(UNDER_PREFIX); do each '$(PREFIX)' $$entry || exit; done; \
	for entry in $(UNDER_LIBDIR); do each '$(LIBDIR)' $$entry || exit; done

install: $(foreach entry,$(UNDER_PREFIX) $(UNDER_LIBDIR),$(firstword $(subst :, ,$(entry))))
	@$(call each_installed,install -d "$${to%/*}" && install -m 644 $$from "$$to")
	@chmod 755 '$(DESTDIR)$(PREFIX)/bin/karst'
	@ln -sf libkarst.so.$(VERSION) '$(DESTDIR)$(LIBDIR)/$(SONAME)'
	@ln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/libkarst.so'
	@$(if $(DESTDIR),,ldconfig 2> /dev/null || true)
	@echo 'Installed karst $(VERSION) under $(DESTDIR)$(PREFIX).'

uninstall:
	@$(call each_installed,rm -f "$$to")
	@rm -f '$(DESTDIR)$(LIBDIR)/$(SONAME)' '$(DESTDIR)$(LIBDIR)/libkarst.so'
	@find '$(DESTDIR)$(PREFIX)/share/doc/karst' -type d -empty -delete 2> /dev/null || true

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=karst-$(VERSION)/ -o $(BUILD)/karst-$(VERSION).tar.gz HEAD

deb:
	@rm -rf $(BUILD)/deb
	@$(MAKE) install PREFIX=/usr LIBDIR=/usr/lib DESTDIR=$(abspath $(BUILD))/deb
	@packaging/make-deb $(BUILD)/deb $(VERSION) $(BUILD)
