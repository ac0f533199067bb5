# shellcheck shell=bash
# The builds that ./dev test checks. For another platform, add a function, its packages and its name in a list.

NATIVE_SUITES=(native asan tsan)
OTHER_PLATFORMS=(arm64)

# Sanitizers make gcc warn about correct code, so only the other builds treat warnings as errors.
SANITIZED=(-DCMAKE_BUILD_TYPE=Debug "-DCMAKE_C_FLAGS_DEBUG=-O1 -g" "-DCMAKE_CXX_FLAGS_DEBUG=-O1 -g")

# run_ctest VARIANT [CTEST_OPTION...]
run_ctest() {
    local launcher=()
    # Sanitizers before gcc 14 crash under the wider address randomisation of recent kernels.
    if setarch -R true 2>/dev/null; then launcher=(setarch -R); fi
    say "testing $1"
    "${launcher[@]}" ctest --test-dir "$VARIANTS/$1" --parallel "$CORES" --output-on-failure --no-tests=error \
        --timeout 300 "${@:2}"
}

test_native() {
    need bench sandbox window_test
    build_variant native -DJOUNCE_WERROR=ON -DJOUNCE_REQUIRE_CMOCKA=ON -DJOUNCE_BENCH=ON -DJOUNCE_REQUIRE_SANDBOX=ON
    run_ctest native
}

test_asan() {
    need sandbox window_test
    build_variant asan "${SANITIZED[@]}" -DJOUNCE_SANITIZE=address
    UBSAN_OPTIONS=print_stacktrace=1 run_ctest asan
}

test_tsan() {
    build_variant tsan "${SANITIZED[@]}" -DJOUNCE_SANITIZE=thread -DJOUNCE_SANDBOX=OFF
    TSAN_OPTIONS=halt_on_error=1 run_ctest tsan --label-regex '^threads$'
}

test_arm64() {
    need arm64
    build_variant arm64 --toolchain "$ROOT/cmake/aarch64-linux-gnu.cmake" -DJOUNCE_WERROR=ON -DJOUNCE_TOOLS=OFF
    run_ctest arm64
}

# run_tests [--all | SUITE...]
run_tests() {
    local suite known=("${NATIVE_SUITES[@]}" "${OTHER_PLATFORMS[@]}") suites=("$@")
    case $* in
    "") suites=("${NATIVE_SUITES[@]}") ;;
    --all) suites=("${known[@]}") ;;
    esac
    for suite in "${suites[@]}"; do
        [[ " ${known[*]} " == *" $suite "* ]] || fail "test takes --all, or any of: ${known[*]}; not '$suite'"
    done
    need build test
    for suite in "${suites[@]}"; do
        "test_$suite"
    done
    say "tests passed: ${suites[*]}"
}
