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

# add_example(<name> [LIBRARIES <library>...] [LABELS <label>...] PRINTS <part of a regular expression>...)
# Two tests, because CTest ignores the exit code of one that matches output.
function(add_example name)
  cmake_parse_arguments(PARSE_ARGV 1 example "" "" "LIBRARIES;LABELS;PRINTS")
  add_executable(${name} ${name}.c)
  jounce_strict(${name})
  target_link_libraries(${name} PRIVATE jounce::jounce ${example_LIBRARIES} ${JOUNCE_LIBM})

  add_test(NAME ${name}_succeeds COMMAND ${name})
  set_tests_properties(${name}_succeeds PROPERTIES LABELS "${example_LABELS}")
  string(CONCAT expected ${example_PRINTS})
  add_test(NAME ${name}_prints_what_it_should COMMAND ${name})
  set_tests_properties(${name}_prints_what_it_should PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

# A car joins every 4 s, and a lap takes 15.7 s. At 8 m/s a frame is 8 cm, where a whole step would be 27.
# The roll is h·a / (ω²·y² - h·g), with h = 0.78, a = 8² / 20, ω = 2π·1.45 and y = 0.77. A jeep's wheel has a radius of 0.4 m.
add_example(own_movement PRINTS
  "8 cars joined, and 4 left\n"
  "a car is 20\\.00 m from the centre\n"
  "it moved 8\\.0 cm in the last frame\n"
  "it leans 3\\.[3-5] degrees outwards\n"
  "hub 0 is 0\\.40 m high\nhub 1 is 0\\.40 m high\nhub 2 is 0\\.40 m high\nhub 3 is 0\\.40 m high\n")

# The teams start in range, but a turret 2.15 m high clears the crest only from about x = 143.
# The blue tanks, 4 and 5, stand on samples, and each of the three shells that kill one digs 0.3 m.
set(arrival "tank [0-3]: arrived at x = (259|260|261)\n")
add_example(skirmish PRINTS
  "^tank [0-3] fires at tank [45] from x = 14[2-4]\n.*"
  "${arrival}${arrival}${arrival}${arrival}"
  "tank 4 is a wreck, in a crater 0\\.9 m deep\n"
  "tank 5 is a wreck, in a crater 0\\.9 m deep\n")

if(UNIX AND NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  # Four seconds at 500 cm/s end at z = 3000, where the ramp is 300 cm high. A truck rides 140 cm above it.
  add_example(engine LIBRARIES Threads::Threads LABELS threads PRINTS
    "a truck is at 1000, 44[01], 3000 cm, and its nose rises by 0\\.10\n"
    "the workers did [1-9][0-9]* items, and the hashes agree\n"
    "the heap lent up to [1-9][0-9]* bytes, and is owed 0\n")
endif()
