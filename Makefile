# Short names for what CMake, npm and scripts/ do. Each target first installs what it lacks.
.PHONY: all demo test test-c lint format bench configure-check

all:
	@scripts/setup build
	cmake -S . -B build -G Ninja
	cmake --build build

demo: all
	build/sightline light -o build/demo.png

test: lint test-c

# The C tests run under AddressSanitizer and UndefinedBehaviorSanitizer.
test-c: configure-check
	cmake --build build/check
	ctest --test-dir build/check --output-on-failure

configure-check:
	@scripts/setup build play test
	cmake -S . -B build/check -G Ninja -DSIGHTLINE_TESTS=ON -DCMAKE_BUILD_TYPE=Sanitize

# `make lint ONLY=src/scene` checks one folder.
lint: configure-check
	@scripts/setup lint
	scripts/lint $(ONLY)

format:
	@scripts/setup lint
	scripts/sources $(ONLY) | grep -E '\.(c|h|cpp|hpp)$$' | xargs clang-format -i

# `make bench MAPS=folder ONLY="sight region"` adds your maps and picks rows.
bench: all
	@scripts/setup bench node
	cmake -B build -DSIGHTLINE_BENCH=ON
	cmake --build build --target bench
	MAPS="$(MAPS)" node bench/run.js $(ONLY)

node_modules: package-lock.json
	@scripts/setup node
	npm ci
	@touch $@
