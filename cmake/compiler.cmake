# Flags go on our own targets, privately, so that a parent project's stay as they are.

# C17, with arithmetic that gives the same bits on every machine.
function(jounce_portable target)
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise)
  else()
    # In this order: clang's -fno-fast-math turns contraction back on.
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off)
  endif()
endfunction()

# The same, with hidden symbols and the warnings that all source must pass.
function(jounce_strict target)
  jounce_portable(${target})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 $<$<BOOL:${JOUNCE_WERROR}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wcast-qual -Wformat=2 -Wundef -Wvla
      -Wwrite-strings
      "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
      $<$<BOOL:${JOUNCE_WERROR}>:-Werror>)
    if(MINGW)
      # Its isfinite() has a branch for floats, which gcc warns about whenever the argument is a double.
      target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
  endif()
endfunction()

# Programs that call libm link this; on Windows it is part of the C runtime.
if(UNIX)
  set(JOUNCE_LIBM m)
endif()
