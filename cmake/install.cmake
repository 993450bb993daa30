# The headers, and the files that let find_package(nestbox) work.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/nestbox)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/nestbox TYPE INCLUDE)
install(EXPORT nestbox NAMESPACE nestbox:: FILE nestbox-targets.cmake DESTINATION ${package_folder})

configure_file(cmake/nestbox-config.cmake.in nestbox-config.cmake @ONLY)
write_basic_package_version_file(nestbox-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/nestbox-config.cmake
              ${PROJECT_BINARY_DIR}/nestbox-config-version.cmake DESTINATION ${package_folder})
