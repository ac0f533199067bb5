file(GLOB_RECURSE JOUNCE_CORE_SOURCES CONFIGURE_DEPENDS *.c)
set(JOUNCE_CORE_SOURCES ${JOUNCE_CORE_SOURCES} PARENT_SCOPE)

add_library(jounce ${JOUNCE_CORE_SOURCES})
add_library(jounce::jounce ALIAS jounce)
jounce_strict(jounce)
target_include_directories(jounce PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
set_target_properties(jounce PROPERTIES DEFINE_SYMBOL JN_BUILDING_SHARED)
if(NOT MSVC)
  # Lets a square root be one instruction.
  target_compile_options(jounce PRIVATE -fno-math-errno)
endif()

find_package(Threads REQUIRED)
target_link_libraries(jounce PRIVATE Threads::Threads ${JOUNCE_LIBM})
