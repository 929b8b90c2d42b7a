# Short names for what CMake, npm and scripts/ do. Each target first installs what it lacks.
TEST_PARTS = test-js test-builds test-adoption test-c lint
.PHONY: all demo play stealth playground dist test $(TEST_PARTS) configure-check format bench performance
.PHONY: package soak builds fuzz coverage platforms docs

all:
	@scripts/setup build
	cmake -S . -B build -G Ninja
	cmake --build build

demo: all
	@rm -f build/demo.png
	build/sightline light -o build/demo.png
	@echo "The picture is build/demo.png."

# `make play MAP=file` walks through your own level.
play:
	@scripts/setup build play
	cmake -S . -B build -G Ninja
	cmake --build build --target walk
	build/walk $(if $(MAP),"$(MAP)")

stealth:
	@scripts/setup build play
	cmake -S . -B build -G Ninja
	cmake --build build --target stealth
	build/stealth

playground: node_modules
	npm run playground

dist:
	@scripts/amalgamate build/dist

# The parts run two at a time, each to its end even if another fails. Those that can use both cores
# come last.
test:
	@scripts/setup build play lint node test
	@$(MAKE) --jobs=2 --keep-going --output-sync --no-print-directory $(TEST_PARTS)
	@echo "All tests passed."

package: node_modules
	npm run --silent build

test-js: package
	npm run lint
	npm test

# The builds that ship, and ThreadSanitizer. `make builds` adds other compilers and processors.
test-builds: all package
	@scripts/setup build node test
	tests/soak/builds native wasm threads

test-adoption: all
	@scripts/setup test
	tests/adoption/run installed shared fetched drop_in

# The C tests and the manual's examples run under AddressSanitizer and UndefinedBehaviorSanitizer.
test-c: configure-check
	cmake --build build/check
	ctest --test-dir build/check --output-on-failure --parallel 2 --timeout 400

configure-check:
	@scripts/setup build play test
	cmake -S . -B build/check -G Ninja -DSIGHTLINE_TESTS=ON -DCMAKE_BUILD_TYPE=Sanitize

# The long checks: see docs/testing.md. A round of the soak is over 10,000 queries.
ROUNDS = 1000
soak:
	@scripts/setup build test
	cmake -S . -B build/long -G Ninja -DSIGHTLINE_TESTS=ON
	cmake --build build/long --target soak move_test path_test
	SOAK=100 build/long/move_test "walks/*"
	PATH_SEEDS=0,5000 build/long/path_test "lattice/*"
	SOAK=100 build/long/path_test "edits/*"
	build/long/soak $(ROUNDS)

builds: node_modules
	@scripts/setup build node test cross
	tests/soak/builds
	tests/soak/builds threads
	tests/adoption/run windows unfused

# The browser tests again in Firefox and WebKit, and the workload on Windows under Wine.
BROWSERS = firefox webkit
BROWSER_TESTS = js/test/platforms/*.test.js js/test/install-pack.test.js js/test/levels.test.js \
	js/test/plugin/plugin.test.js js/test/plugin/webgl.test.js
platforms: all package
	@scripts/setup node test cross platforms
	tests/soak/builds native wasm windows
	for browser in $(BROWSERS); do \
	  TEST_BROWSER=$$browser xvfb-run --auto-servernum \
	    node --test --test-concurrency=1 --test-reporter=spec $(BROWSER_TESTS) || exit; \
	done
	@echo "All platforms passed."

fuzz:
	@scripts/setup build test
	tests/fuzz/run_calls 600
	tests/fuzz/run_levels 120

coverage:
	@scripts/setup build node test cover
	tests/soak/coverage

docs: node_modules
	@scripts/setup docs
	scripts/reference/build

# `make lint ONLY=src/scene` checks one folder.
lint: configure-check
	@scripts/setup lint
	scripts/lint $(ONLY)

format:
	@scripts/setup lint
	scripts/sources $(ONLY) | grep -E '\.(c|h|cpp|hpp)$$' | xargs clang-format -i

# `make bench MAPS=folder ONLY="rays forest"` adds your maps and picks rows.
bench: all node_modules bench/js/node_modules
	@scripts/setup bench node
	npm run --silent build
	cmake -B build -DSIGHTLINE_BENCH=ON
	cmake --build build --target bench
	MAPS="$(MAPS)" node bench/run.js $(STORE) $(ONLY)

performance: STORE = --store
performance: bench
	node bench/harness/publish.js

node_modules: package-lock.json
	@scripts/setup node
	npm ci
	@touch $@

bench/js/node_modules: bench/js/package-lock.json
	npm ci --prefix bench/js
	@touch $@
