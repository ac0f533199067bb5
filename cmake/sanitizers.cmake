# JOUNCE_SANITIZE applies to every target of this project. A finding always fails the program.

if(JOUNCE_SANITIZE STREQUAL "address")
  set(sanitizer_flags -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
elseif(JOUNCE_SANITIZE STREQUAL "thread")
  set(sanitizer_flags -fsanitize=thread)
elseif(JOUNCE_SANITIZE)
  message(FATAL_ERROR "JOUNCE_SANITIZE is '${JOUNCE_SANITIZE}'; it must be address, thread or empty")
endif()

if(JOUNCE_SANITIZE)
  add_compile_options(${sanitizer_flags} -fno-omit-frame-pointer)
  add_link_options(${sanitizer_flags})
endif()
