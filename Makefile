# The front door to the CMake build. Each target first installs the Debian packages that it lacks.
BUILD ?= build
CMAKE_FLAGS ?=
PREFIX ?= /usr/local
# The CTest labels that `make test` runs, as a regular expression. Empty is all but "engines".
TESTS ?=
# The parts that `make bench` times; see bench/run.py --help.
PARTS ?=
# The targets that `make fuzz` runs, and how long each takes. Empty is all; see tests/fuzz/run.py.
FUZZ ?=
FUZZ_SECONDS ?= 600

configure = cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)
ctest = ctest --test-dir $(BUILD) --output-on-failure --no-tests=error -j $$(nproc)

.PHONY: all demo install package test-programs test test-sanitized test-threads test-clang \
	test-neon test-generic test-minimal test-engines fuzz lint bench clean

all:
	@scripts/install-packages build
	@$(configure)
	@cmake --build $(BUILD) --target burnish_command burnish_help burnish_static burnish_shared

demo: all
	$(BUILD)/burnish render --size 1400x620 --background '#303236' -o $(BUILD)/chart.png

install: all
	cmake --install $(BUILD) --prefix '$(PREFIX)'

package:
	@scripts/install-packages package
	@$(MAKE) --no-print-directory all BUILD=$(BUILD)-package \
		CMAKE_FLAGS='$(CMAKE_FLAGS) -DCMAKE_INSTALL_PREFIX=/usr'
	cd $(BUILD)-package && cpack

test-programs:
	@scripts/install-packages build test
	@$(configure) -DBURNISH_TESTS=ON
	@cmake --build $(BUILD)

test: test-programs
	$(ctest) $(if $(TESTS),-L '$(TESTS)',-LE engines)

test-sanitized:
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)-sanitized TESTS='unit|command|viewer' \
		CMAKE_FLAGS='$(CMAKE_FLAGS) -DBURNISH_SANITIZE=address,undefined'

test-threads:
	@scripts/install-packages build test
	@$(configure) -B $(BUILD)-threads -DBURNISH_TESTS=ON -DBURNISH_SANITIZE=thread
	@cmake --build $(BUILD)-threads --target test_contexts test_jobs
	$(ctest) --test-dir $(BUILD)-threads -R '^test_(contexts|jobs)$$'

test-clang:
	@scripts/install-packages clang
	@CC=clang CXX=clang++ $(MAKE) --no-print-directory test BUILD=$(BUILD)-clang TESTS='unit|command'

test-neon: all build-arm64/libraries
	@scripts/install-packages arm64
	@$(MAKE) --no-print-directory test BUILD=build-arm64 TESTS='unit|command' \
		CMAKE_FLAGS='$(CMAKE_FLAGS) --toolchain $(CURDIR)/cmake/arm64.cmake \
		-DBURNISH_MAKE_TABLES=$(abspath $(BUILD))/make_tables'

build-arm64/libraries: scripts/packages/build.txt scripts/packages/test.txt
	scripts/arm64-libraries $@
	@touch $@

test-generic:
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)-generic TESTS='unit|command' \
		CMAKE_FLAGS='$(CMAKE_FLAGS) -DBURNISH_ONLY_ISA=generic'

# A build with all that is optional left out, intrinsics included, checked against the usual one.
test-minimal: all
	@scripts/install-packages test
	@$(configure) -B $(BUILD)-minimal -DBURNISH_CODECS=OFF -DBURNISH_GPU=OFF -DBURNISH_VIEWER=OFF \
		-DBURNISH_ONLY_ISA=generic
	@cmake --build $(BUILD)-minimal --target burnish_command burnish_shared
	BURNISH=$(abspath $(BUILD))-minimal/burnish BURNISH_FULL=$(abspath $(BUILD))/burnish \
		BURNISH_SHARED=../shared PYTHONPATH=tests/support \
		/usr/bin/python3 -B tests/minimal/test_minimal.py

test-engines: test-programs node_modules
	@scripts/install-packages engines
	$(ctest) -L engines

fuzz: test-programs
	@scripts/install-packages clang
	@CC=clang CXX=clang++ $(configure) -B $(BUILD)-fuzz -DBURNISH_TESTS=ON \
		-DBURNISH_SANITIZE=address,undefined,fuzzer-no-link \
		-DBURNISH_MAKE_TABLES=$(abspath $(BUILD))/make_tables
	@cmake --build $(BUILD)-fuzz --target fuzzer test_lanes
	$(BUILD)-fuzz/tests/test_lanes
	@rm -rf $(BUILD)-fuzz/kept && mkdir $(BUILD)-fuzz/kept
	BURNISH_KEEP_FILES=$(abspath $(BUILD))-fuzz/kept $(ctest) -L 'unit|command'
	/usr/bin/python3 -B tests/fuzz/run.py $(BUILD)-fuzz/tests/fuzzer $(BUILD)/burnish \
		$(BUILD)-fuzz/kept $(FUZZ_SECONDS) $(FUZZ)

lint: node_modules
	@scripts/install-packages build test lint
	@$(configure) -DBURNISH_TESTS=ON
	scripts/lint $(BUILD)

node_modules: package-lock.json
	@scripts/install-packages node
	npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

bench: all
	@scripts/install-packages bench
	/usr/bin/python3 -B bench/run.py --burnish $(BUILD)/burnish $(PARTS)

clean:
	rm -rf $(BUILD) $(addprefix $(BUILD)-,sanitized threads clang generic minimal fuzz package) \
		build-arm64
