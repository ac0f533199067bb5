jounce_add_test(format_1 SOURCES format_1_test.c ../io/support.c LIBRARIES jounce_io)
target_compile_definitions(format_1 PRIVATE _XOPEN_SOURCE=700 JOUNCE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
if(NOT BUILD_SHARED_LIBS)
  target_sources(format_1 PRIVATE ../io/optional/forge.c)
  target_compile_definitions(format_1 PRIVATE JOUNCE_CAN_FORGE)
endif()

# Built so that it keeps compiling, and never run.
add_executable(make_format_1 make_format_1.c)
jounce_portable(make_format_1)
target_link_libraries(make_format_1 PRIVATE jounce_io PNG::PNG)
target_compile_definitions(make_format_1 PRIVATE _XOPEN_SOURCE=700)
