# Sets up the real build (GNUmakefile.am) in $(BUILD) and forwards to it.
# A second configuration: make BUILD=build-debug CONFIGURE_FLAGS='CFLAGS=-g' check

BUILD ?= build
CONFIGURE_FLAGS ?=
FUZZ_SECONDS ?= 300
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

FORWARDED = all check test check-data demo bench docs abi-check abi-update \
	install uninstall dist distcheck
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

# One goal at a time, so that "make -j deps check" installs first.
.NOTPARALLEL:
.PHONY: $(FORWARDED) deps bench-deps release-deps lint check-release check-cross coverage fuzz clean distclean

$(FORWARDED): $(BUILD)/GNUmakefile
	@$(MAKE) $(PARALLEL) --no-print-directory -C $(BUILD) $@

bench: bench-deps
abi-check abi-update: release-deps

deps:
	@scripts/install-deps build

bench-deps release-deps:
	@scripts/install-deps $(@:-deps=)

check-release: release-deps distcheck
	@scripts/check-release $(BUILD)

check-cross: all
	@scripts/install-deps cross
	@scripts/check-cross $(TARGETS)

lint: $(BUILD)/GNUmakefile
	@scripts/install-deps lint
	@scripts/lint $(BUILD)

coverage:
	@scripts/coverage

fuzz:
	@scripts/install-deps lint
	@scripts/fuzz $(FUZZ_SECONDS) $(TARGETS)

configure:
	autoreconf --install

$(BUILD)/GNUmakefile: | configure
	mkdir -p $(BUILD)
	cd $(BUILD) && '$(CURDIR)/configure' --quiet $(CONFIGURE_FLAGS)

clean distclean:
	@if test -f $(BUILD)/GNUmakefile; then $(MAKE) --no-print-directory -C $(BUILD) $@; fi
