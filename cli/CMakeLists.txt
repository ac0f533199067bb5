# What the sandbox's program shares with the command.
add_library(jounce_flags STATIC arguments.c complain.c view.c)
jounce_strict(jounce_flags)
target_compile_definitions(jounce_flags PUBLIC _XOPEN_SOURCE=700)
target_include_directories(jounce_flags INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(jounce_flags SYSTEM PUBLIC ${JANSSON_INCLUDE_DIR})
target_link_libraries(jounce_flags PUBLIC jounce_io)

add_executable(jounce_cli
  diff.c info.c main.c mesh.c points.c progress.c queries.c replay.c run.c saves.c signals.c summary.c)
jounce_strict(jounce_cli)
set_target_properties(jounce_cli PROPERTIES OUTPUT_NAME jounce RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(jounce_cli PRIVATE jounce_flags ${JANSSON_LIBRARY} ${JOUNCE_LIBM})
jounce_offer_program(jounce_cli)
