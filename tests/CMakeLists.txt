# A new compiler's warning must not keep the tests from running.
set(JOUNCE_WERROR OFF)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/core/CMakeLists.txt)
  add_subdirectory(core)
endif()
if(JOUNCE_TOOLS AND JOUNCE_HAVE_CMOCKA)
  add_subdirectory(io)
endif()
