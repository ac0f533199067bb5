# A new compiler's warning must not keep the tests from running.
set(JOUNCE_WERROR OFF)

jounce_add_folder(core)
if(JOUNCE_TOOLS AND JOUNCE_HAVE_CMOCKA)
  jounce_add_folder(io)
endif()
