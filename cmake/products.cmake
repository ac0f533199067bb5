# What users get: the libraries and the programs. The target jounce_products builds all that is installed.

if(JOUNCE_INSTALL)
  include(GNUInstallDirs)
  set(JOUNCE_CMAKE_FOLDER ${CMAKE_INSTALL_LIBDIR}/cmake/jounce)
endif()
if(JOUNCE_INSTALL OR PROJECT_IS_TOP_LEVEL)
  add_custom_target(jounce_products)
endif()

# jounce_link_found(<target> <name> <file>): links a library that has no CMake package. The installed package names no
# file, and looks for lib<name> again on its user's machine.
function(jounce_link_found target name file)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${file}> $<INSTALL_INTERFACE:jounce::${name}>)
  set_property(TARGET ${target} APPEND PROPERTY JOUNCE_FOUND_LIBRARIES ${name})
endfunction()

function(jounce_offer target)
  if(TARGET jounce_products)
    add_dependencies(jounce_products ${target})
  endif()
endfunction()

# Lets a target that is installed in `folder` find our shared libraries, wherever the prefix is moved.
function(jounce_find_libraries_from target folder)
  if(APPLE)
    set(origin @loader_path)
  else()
    set(origin $ORIGIN)
  endif()
  file(RELATIVE_PATH path ${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${origin}/${path})
endfunction()

function(jounce_offer_program target)
  jounce_offer(${target})
  if(JOUNCE_INSTALL)
    install(TARGETS ${target})
    if(BUILD_SHARED_LIBS)
      jounce_find_libraries_from(${target} ${CMAKE_INSTALL_FULL_BINDIR})
    endif()
  endif()
endfunction()

# Both forms of a library are installed as jounce::<name>. jounce-config.cmake reads the file of one of them.
function(jounce_offer_form target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} DEFINE_SYMBOL JN_BUILDING_SHARED)
  get_target_property(type ${target} TYPE)
  set(form static)
  if(type STREQUAL SHARED_LIBRARY)
    set(form shared)
    set_target_properties(${target} PROPERTIES VERSION ${JOUNCE_VERSION} SOVERSION ${JOUNCE_MAJOR_VERSION})
  endif()
  jounce_offer(${target})
  if(JOUNCE_INSTALL)
    install(TARGETS ${target} EXPORT jounce-${name}-${form} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT jounce-${name}-${form} FILE ${form}-${name}.cmake NAMESPACE jounce:: DESTINATION ${JOUNCE_CMAKE_FOLDER})
    if(NOT name STREQUAL jounce)
      jounce_find_libraries_from(${target} ${CMAKE_INSTALL_FULL_LIBDIR})
    endif()
  endif()
endfunction()

# jounce_offer_library(<target> <name>): offers a finished library as jounce::<name>.
# Where a static one is installed, its objects also make a shared one. Windows would need them compiled anew.
function(jounce_offer_library target name)
  add_library(jounce::${name} ALIAS ${target})
  jounce_offer_form(${target} ${name})
  if(NOT UNIX OR EMSCRIPTEN)
    return()
  endif()

  # A game may put the static library into a plug-in.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    # Or gcc would no longer inline public functions.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()

  if(JOUNCE_INSTALL AND NOT BUILD_SHARED_LIBS)
    add_library(${target}_shared SHARED $<TARGET_OBJECTS:${target}>)
    add_dependencies(${target}_shared ${target})
    set_target_properties(${target}_shared PROPERTIES OUTPUT_NAME ${target} LINKER_LANGUAGE C)
    get_target_property(libraries ${target} LINK_LIBRARIES)
    if(jounce IN_LIST libraries)
      list(REMOVE_ITEM libraries jounce)
      target_link_libraries(${target}_shared PUBLIC jounce_shared)
    endif()
    target_link_libraries(${target}_shared PRIVATE ${libraries})
    jounce_offer_form(${target}_shared ${name})
  endif()
endfunction()
