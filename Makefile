# The front door to CMake. Each target installs the packages that it lacks: see scripts/install-packages.
#
#   make           an optimized build/bin/skywalker, and the libraries in build/lib
#   make demo      play examples/hello_sky for 600 ticks and write build/hello_sky.png
#   make test      run every test
#   make sanitize  run every test in a clang build with ASan and UBSan
#   make lint      check the layout and run the linters; make format mends the layout
#   make bench     time the engine beside Lua, LuaJIT, Godot and C; BENCH passes arguments to bench/run
#   make docs      write docs/reference, docs/schemas and the Python package's tools again from the engine
#   make install   into PREFIX, under DESTDIR; make uninstall takes it out again
#   make package   a .deb in build/
#   make clean     remove the build
#
#   make check-determinism  play the same scenes under gcc and clang, at -O0 and -O2, and on ARM64
#   make pin-release        record what this version offers and writes, for all later ones to keep
#   make pin-hashes         record how they go now, after a change that means to alter that
#   make check-threads      run what has threads under ThreadSanitizer
#   make fuzz               fuzz each parser for SECONDS, or only those that HARNESS names
#   make soak               make CALLS random tool calls, and check that memory stays flat

BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
SECONDS ?= 300
HARNESS ?= $(basename $(notdir $(wildcard tests/fuzz/harnesses/*.c)))
CALLS ?= 100000
export CMAKE_GENERATOR ?= Ninja

NODE_MODULES := tests/mcp_sdk/node_modules/.package-lock.json
CONFIGURE := cmake -S . --log-level=WARNING -B
COMPILE := cmake --build
CTEST := ctest --parallel $(JOBS) --output-on-failure --no-tests=error --test-dir

.PHONY: all demo test sanitize lint format bench docs install uninstall package clean check-determinism pin-hashes pin-release
.PHONY: check-threads fuzz soak
.NOTPARALLEL:

all: packages-build
	@$(CONFIGURE) $(BUILD) -DSKY_TESTS=OFF
	@$(COMPILE) $(BUILD) --parallel $(JOBS)

demo: all
	$(BUILD)/bin/skywalker run examples/hello_sky/scenes/main.sky.json --ticks 600 \
	    --scene-camera --annotate -o $(BUILD)/hello_sky.png

test: packages-build packages-test $(NODE_MODULES)
	@$(CONFIGURE) $(BUILD) -DSKY_TESTS=ON
	@$(COMPILE) $(BUILD) --parallel $(JOBS)
	$(CTEST) $(BUILD)

sanitize: packages-build packages-test packages-sanitize $(NODE_MODULES)
	@CC=clang $(CONFIGURE) $(BUILD)/sanitize -DSKY_TESTS=ON -DSKY_SANITIZE=ON -DCMAKE_BUILD_TYPE=Debug
	@$(COMPILE) $(BUILD)/sanitize --parallel $(JOBS)
	$(CTEST) $(BUILD)/sanitize

# A debug configuration, because the analyzer learns from assertions.
lint: packages-build packages-test packages-lint $(NODE_MODULES)
	@$(CONFIGURE) $(BUILD)/lint -DSKY_TESTS=ON -DCMAKE_BUILD_TYPE=Debug
	@$(COMPILE) $(BUILD)/lint --target embedded
	@scripts/lint $(BUILD)/lint

check-determinism: packages-build packages-cross
	@scripts/check-determinism $(BUILD)/determinism $(JOBS)

check-threads: packages-build packages-test packages-sanitize
	@CC=clang $(CONFIGURE) $(BUILD)/threads -DSKY_TESTS=ON -DSKY_SANITIZE_THREADS=ON -DCMAKE_BUILD_TYPE=Debug
	@tests/fuzz/check-threads $(BUILD)/threads $(JOBS)

fuzz: packages-build packages-test packages-sanitize
	@CC=clang $(CONFIGURE) $(BUILD)/fuzz -DSKY_TESTS=ON -DSKY_SANITIZE=ON -DSKY_FUZZ=ON -DSKY_EDITOR=OFF \
	    -DCMAKE_BUILD_TYPE=Debug
	@$(COMPILE) $(BUILD)/fuzz --parallel $(JOBS) --target fuzzer
	for name in $(HARNESS); do tests/fuzz/run $(BUILD)/fuzz $$name -max_total_time=$(SECONDS) || exit; done

soak: packages-build packages-test
	@$(CONFIGURE) $(BUILD) -DSKY_TESTS=ON
	@$(COMPILE) $(BUILD) --parallel $(JOBS) --target soak
	$(BUILD)/tests/fuzz/soak $(CALLS)

pin-hashes: packages-build packages-test
	@$(CONFIGURE) $(BUILD) -DSKY_TESTS=ON
	@$(COMPILE) $(BUILD) --parallel $(JOBS) --target play_scenes
	tests/determinism/play-pinned $(BUILD)/tests/determinism/play_scenes >$(BUILD)/hashes.txt
	mv $(BUILD)/hashes.txt tests/determinism/hashes.txt

pin-release: all packages-test
	SKY_BUILD_DIR=$(BUILD) python3 -B tests/python/release_files.py

format: packages-build packages-test packages-lint $(NODE_MODULES)
	@$(CONFIGURE) $(BUILD)
	@scripts/lint --format

bench: all packages-bench
	@SKY_BUILD_DIR=$(BUILD) bench/run $(BENCH)

docs: all
	for page in tools components builtins; do \
	    $(BUILD)/bin/skywalker reference $$page >docs/reference/$$page.md || exit; \
	done
	$(BUILD)/bin/skywalker reference schemas -o docs/schemas
	$(BUILD)/bin/skywalker reference python >python/skywalker/_tools.py

# Under sudo the manifest would be root's, and stop the next install by anyone else.
install: all
	cmake --install $(BUILD) --prefix "$(PREFIX)" >/dev/null
	@rm -f $(BUILD)/install_manifest.txt
	@if [ -z "$(DESTDIR)" ] && [ "$$(id -u)" = 0 ]; then ldconfig || true; fi

uninstall: all
	packaging/uninstall $(BUILD) "$(PREFIX)"

package: all packages-package
	@packaging/make-deb $(BUILD)

clean:
	rm -rf $(BUILD) tests/mcp_sdk/node_modules editor/node_modules

packages-%:
	@scripts/install-packages $*

$(NODE_MODULES): tests/mcp_sdk/package-lock.json
	npm ci --prefix tests/mcp_sdk --ignore-scripts --no-audit --no-fund --loglevel=error
