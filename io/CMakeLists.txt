find_package(PNG REQUIRED)
find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)
find_library(JANSSON_LIBRARY jansson REQUIRED)

# A folder includes only from those before it.
file(GLOB sources CONFIGURE_DEPENDS base/*.c map/*.c scenario/*.c output/*.c)
add_library(jounce_io ${sources})
add_library(jounce::io ALIAS jounce_io)
jounce_strict(jounce_io)
target_compile_definitions(jounce_io PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
target_include_directories(jounce_io PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(jounce_io SYSTEM PRIVATE ${JANSSON_INCLUDE_DIR})
target_link_libraries(jounce_io PUBLIC jounce PRIVATE PNG::PNG ${JANSSON_LIBRARY} ${JOUNCE_LIBM})
