# cmake -DPAGE=<markdown> -DSOURCE=<C file> -P check_listing.cmake
# Fails unless a code block of the page is exactly the file.

file(READ "${PAGE}" page)
file(READ "${SOURCE}" source)
string(FIND "${page}" "```c\n${source}```" position)
if(position EQUAL -1)
  message(FATAL_ERROR "${PAGE} has no code block equal to ${SOURCE}: copy the file into it")
endif()
