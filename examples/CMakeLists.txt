add_executable(hello hello.c)
jounce_strict(hello)
target_link_libraries(hello PRIVATE jounce::jounce)

add_test(NAME hello_succeeds COMMAND hello)

# Five seconds at 8 m/s take each unit 40 m east. CTest ignores the exit code of a test that matches output.
add_test(NAME hello_drives_east COMMAND hello)
set_tests_properties(hello_drives_east PROPERTIES
  PASS_REGULAR_EXPRESSION "APC 0 is at 50\\.0, 30\\.0, .*APC 1 is at 60\\.0, 60\\.0, ")

add_test(NAME readme_shows_hello COMMAND ${CMAKE_COMMAND}
  -DPAGE=${PROJECT_SOURCE_DIR}/README.md -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/hello.c
  -P ${PROJECT_SOURCE_DIR}/cmake/check_listing.cmake)

add_executable(lockstep lockstep.c)
jounce_strict(lockstep)
target_link_libraries(lockstep PRIVATE jounce::jounce)

add_test(NAME lockstep_agrees COMMAND lockstep)

# The guest's first command is for step 20.
add_test(NAME lockstep_finds_a_desync COMMAND lockstep --no-rollback)
set_tests_properties(lockstep_finds_a_desync PROPERTIES PASS_REGULAR_EXPRESSION "differ after step 20\n")
add_test(NAME lockstep_fails_on_a_desync COMMAND lockstep --no-rollback)
set_tests_properties(lockstep_fails_on_a_desync PROPERTIES WILL_FAIL ON)
