find_package(PNG REQUIRED)

# scripts/fuzz.sh runs a target for each NAME_target.c, and seeds.c gives each its first inputs.
foreach(name csv options png points raw scenario)
  add_executable(fuzz_${name} ${name}_target.c harness.c)
  jounce_strict(fuzz_${name})
  target_compile_definitions(fuzz_${name} PRIVATE _XOPEN_SOURCE=700)
  target_link_libraries(fuzz_${name} PRIVATE jounce_io ${JOUNCE_LIBM})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()

target_link_libraries(fuzz_png PRIVATE ZLIB::ZLIB)
target_include_directories(fuzz_scenario SYSTEM PRIVATE ${JANSSON_INCLUDE_DIR})
target_link_libraries(fuzz_scenario PRIVATE ${JANSSON_LIBRARY})
target_sources(fuzz_points PRIVATE ${PROJECT_SOURCE_DIR}/cli/points.c)
target_include_directories(fuzz_points PRIVATE ${PROJECT_SOURCE_DIR}/cli)

add_executable(fuzz_seeds seeds.c)
jounce_strict(fuzz_seeds)
target_compile_definitions(fuzz_seeds PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(fuzz_seeds PRIVATE PNG::PNG)
