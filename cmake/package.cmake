# What CPack makes: a .deb and a tarball of the installed tree.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME nestbox-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Nestbox authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Point, ray, shape and model-against-model queries on exact triangles or on\nbaked collision boxes: libraries for C++ and C, and a command-line tool.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
# To what the static libraries need, dpkg-shlibdeps adds what the programs and shared ones do.
list(JOIN debian_needs ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(TARGET nestbox-view)
  # It loads these as it runs.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1, fonts-dejavu-core")
endif()

include(CPack)
