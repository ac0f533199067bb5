# Toolchain file: builds WebAssembly with SIMD, with clang and Debian's wasi-libc, and runs the tests under Node.js.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT -msimd128)
# The default stack is 64 KiB, and overflows into the data.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-z,stack-size=1048576,--stack-first")
# Without the compiler's flags: given -O, clang passes the program through whichever wasm-opt is installed.
set(CMAKE_C_LINK_EXECUTABLE "<CMAKE_C_COMPILER> <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
set(CMAKE_CROSSCOMPILING_EMULATOR
  node --no-warnings --experimental-wasi-unstable-preview1 ${CMAKE_CURRENT_LIST_DIR}/run_wasi.mjs)

set(CMAKE_FIND_ROOT_PATH /usr/lib/wasm32-wasi)
include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
