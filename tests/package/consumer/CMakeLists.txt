# A game's project. It takes jounce by FetchContent if URL is given, and else by find_package.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

if(URL)
  include(subproject.cmake)
else()
  find_package(jounce ${VERSION} REQUIRED COMPONENTS ${COMPONENTS})
endif()

add_executable(hello hello.c)
target_link_libraries(hello PRIVATE jounce::jounce)

if(io IN_LIST COMPONENTS)
  add_executable(load_map load_map.c)
  target_link_libraries(load_map PRIVATE jounce::io)
endif()
