jounce_add_test(sandbox_game SOURCES game_test.c ../io/support.c LIBRARIES jounce_sandbox)

# The graphics drivers keep memory until the process ends. sandbox_game checks ours.
set(environment JOUNCE=$<TARGET_FILE:jounce_cli> ASAN_OPTIONS=detect_leaks=0)

find_package(PNG REQUIRED)
jounce_add_test(sandbox_screenshot SOURCES screenshot_test.c ../io/support.c LIBRARIES jounce_sandbox PNG::PNG)
if(JOUNCE_HAVE_CMOCKA)
  set_tests_properties(sandbox_screenshot PROPERTIES ENVIRONMENT "${environment};SDL_VIDEODRIVER=offscreen")
endif()

find_program(XVFB_RUN_PROGRAM xvfb-run)
find_program(XDOTOOL_PROGRAM xdotool)
if(XVFB_RUN_PROGRAM AND XDOTOOL_PROGRAM)
  add_test(NAME sandbox_window COMMAND ${XVFB_RUN_PROGRAM} --auto-servernum "--server-args=-screen 0 800x600x24"
    bash ${CMAKE_CURRENT_SOURCE_DIR}/window_test.sh)
  set_tests_properties(sandbox_window PROPERTIES ENVIRONMENT "${environment};SDL_VIDEODRIVER=x11")
elseif(JOUNCE_REQUIRE_SANDBOX)
  message(FATAL_ERROR "The sandbox's test needs xvfb-run and xdotool, and JOUNCE_REQUIRE_SANDBOX is on")
endif()
