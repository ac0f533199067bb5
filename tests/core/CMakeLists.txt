function(jounce_add_golden name)
  add_executable(${name} golden.c golden_scenes.c ${ARGN})
  jounce_portable(${name})
  target_link_libraries(${name} PRIVATE jounce)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

jounce_add_golden(golden)
set_tests_properties(golden PROPERTIES LABELS threads)

find_path(SIMDE_INCLUDE_DIR simde/x86/avx512.h)
if(SIMDE_INCLUDE_DIR AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT BUILD_SHARED_LIBS AND NOT JOUNCE_SANITIZE)
  jounce_add_golden(golden_emulated_avx512 emulated_avx512.c)
  target_include_directories(golden_emulated_avx512 PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(golden_emulated_avx512 PRIVATE -O1 -Wno-psabi)
  target_link_options(golden_emulated_avx512 PRIVATE -Wl,--wrap=jn_simd_available)
endif()

if(NOT JOUNCE_HAVE_CMOCKA)
  return()
endif()

find_package(Threads REQUIRED)
add_library(core_support STATIC support.c marching.c)
target_include_directories(core_support SYSTEM PUBLIC ${CMOCKA_INCLUDE_DIR})
target_link_libraries(core_support PUBLIC jounce Threads::Threads)

# A program for each test_*.c. Its TEST()s list themselves, so none can be forgotten.
file(GLOB files CONFIGURE_DEPENDS test_*.c)
foreach(file ${files})
  get_filename_component(name ${file} NAME_WE)
  string(REPLACE test_ "" topic ${name})
  jounce_add_test(core_${topic} SOURCES ${file} LIBRARIES core_support LABELS ${topic})
endforeach()
