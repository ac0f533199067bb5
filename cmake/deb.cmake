# Lets cpack make one Debian package of all that is installed.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_VERSION ${JOUNCE_VERSION})
set(CPACK_PACKAGE_DESCRIPTION "A C library of vehicle suspension, paths and crowds on height maps, whose results have
the same bits on every machine. With its headers, programs and manual.")
if(NOT CPACK_PACKAGE_CONTACT)
  set(CPACK_PACKAGE_CONTACT "The jounce authors")
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
# Whatever the builder's umask.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# dpkg-shlibdeps sees neither what is loaded at run time, nor what it takes to build against the io library.
set(recommended "")
if(JOUNCE_GDAL_FILE MATCHES "libgdal\\.so\\.([0-9]+)$")
  list(APPEND recommended libgdal${CMAKE_MATCH_1})
endif()
if(TARGET jounce_view)
  list(APPEND recommended libgl1 libegl1)
endif()
if(JOUNCE_TOOLS)
  list(APPEND recommended libpng-dev libjansson-dev)
endif()
if(JOUNCE_HAVE_OPENEXR)
  list(APPEND recommended libopenexr-dev)
endif()
list(JOIN recommended ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)

include(CPack)
