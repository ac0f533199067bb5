# Fetches jounce, and fails if it does more to this project than add the core library.

include(FetchContent)
FetchContent_Declare(jounce GIT_REPOSITORY ${URL} GIT_TAG main)
# A game's own choice, which the core must override for itself alone.
string(APPEND CMAKE_C_FLAGS " -ffast-math")

# Every variable, cache entry and flag of this folder, but for those of jounce, FetchContent and FindThreads.
function(list_settings result)
  get_directory_property(names VARIABLES)
  list(FILTER names EXCLUDE REGEX "^(JOUNCE_|jounce_|FETCHCONTENT_|__cmake_|ARG|result$|before$)|PTHREAD|Threads|^CMAKE_PARENT_LIST_FILE$")
  set(lines "")
  foreach(name ${names})
    string(REPLACE ";" "," value "${${name}}, cached: $CACHE{${name}}")
    list(APPEND lines "${name}: ${value}")
  endforeach()
  foreach(name COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_OPTIONS)
    get_directory_property(value ${name})
    list(APPEND lines "${name}: ${value}")
  endforeach()
  set(${result} "${lines}" PARENT_SCOPE)
endfunction()

find_package(Git REQUIRED) # Or FetchContent would, below.
list_settings(before)
FetchContent_MakeAvailable(jounce)
list_settings(after)
list(REMOVE_ITEM after ${before})
if(after)
  message(FATAL_ERROR "jounce changed its parent's settings: ${after}")
endif()

foreach(name COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_OPTIONS LINK_OPTIONS)
  get_target_property(value jounce::jounce INTERFACE_${name})
  if(value)
    message(FATAL_ERROR "jounce::jounce hands on ${name}: ${value}")
  endif()
endforeach()

get_directory_property(folders DIRECTORY ${jounce_SOURCE_DIR} SUBDIRECTORIES)
set(targets "")
foreach(folder ${jounce_SOURCE_DIR} ${folders})
  get_directory_property(own DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(APPEND targets ${own})
endforeach()
if(NOT "${targets}" STREQUAL "jounce")
  message(FATAL_ERROR "jounce added more than its core: ${targets}")
endif()
