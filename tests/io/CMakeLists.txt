find_package(PNG REQUIRED)

foreach(subject map scenario motion output command)
  jounce_add_test(io_${subject} SOURCES ${subject}_test.c support.c LIBRARIES jounce_io PNG::PNG)
  target_compile_definitions(io_${subject} PRIVATE _XOPEN_SOURCE=700)
endforeach()

target_compile_definitions(io_command PRIVATE JOUNCE_PROGRAM="$<TARGET_FILE:jounce_cli>")
add_dependencies(io_command jounce_cli)

# The number formatter is private to the library, so the test builds its own copy.
target_sources(io_output PRIVATE ${PROJECT_SOURCE_DIR}/io/output/digits.c)
target_include_directories(io_output PRIVATE ${PROJECT_SOURCE_DIR}/io)
target_link_libraries(io_map PRIVATE ZLIB::ZLIB)
