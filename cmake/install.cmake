# The libraries, headers and programs, and the files that let find_package and pkg-config work.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/nestbox)

# Paths are relative, so that an installed tree can be moved.
file(RELATIVE_PATH pkgconfig_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH programs_to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})

# Installs one library. A static one's user links its private dependencies, so they are named in the
# words of each tool: CMAKE for find_package, PKG_CONFIG or else LIBS for pkg-config, and DEBIAN.
function(nestbox_install_library target description)
  cmake_parse_arguments(PARSE_ARGV 2 needs "" "" "CMAKE;PKG_CONFIG;LIBS;DEBIAN")
  if(BUILD_SHARED_LIBS)
    foreach(tool CMAKE PKG_CONFIG LIBS DEBIAN)
      set(needs_${tool} "")
    endforeach()
  endif()
  if(NOT target STREQUAL "nestbox")
    list(PREPEND needs_PKG_CONFIG nestbox)
  endif()

  get_target_property(name ${target} EXPORT_NAME)
  install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${target} NAMESPACE nestbox:: FILE ${name}-targets.cmake DESTINATION ${package_folder})

  list(JOIN needs_PKG_CONFIG " " requires)
  list(JOIN needs_LIBS " " libraries)
  configure_file(cmake/nestbox.pc.in ${target}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${target}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

  set(${name}_needs ${needs_CMAKE} PARENT_SCOPE)
  set(debian_needs ${debian_needs} ${needs_DEBIAN} PARENT_SCOPE)
endfunction()

set(debian_needs "")
set(bake_needs "")
set(io_needs "")
set(for_highway "")
find_package(Threads QUIET)
if(NOT TARGET nestbox-highway)
  set(for_highway CMAKE hwy PKG_CONFIG libhwy DEBIAN libhwy-dev)
endif()
nestbox_install_library(
  nestbox "${PROJECT_DESCRIPTION}" ${for_highway}
  LIBS ${nestbox_cxx_runtime} ${CMAKE_THREAD_LIBS_INIT}
  DEBIAN "g++ | libstdc++-dev")

if(NESTBOX_BAKE)
  set(for_qhull "")
  if(NOT TARGET nestbox-qhull)
    set(for_qhull CMAKE Qhull PKG_CONFIG qhull_r DEBIAN libqhull-dev)
  endif()
  nestbox_install_library(nestbox-bake "Collision boxes for a mesh" ${for_qhull})
endif()

if(NESTBOX_IO)
  set(for_assimp "")
  if(NESTBOX_ASSIMP)
    set(for_assimp CMAKE assimp pugixml PKG_CONFIG assimp pugixml
                   DEBIAN libassimp-dev libpugixml-dev)
  endif()
  nestbox_install_library(
    nestbox-io "Mesh readers and collider writers"
    CMAKE draco meshoptimizer ZLIB
    PKG_CONFIG draco zlib
    LIBS -lmeshoptimizer
    DEBIAN libdraco-dev libmeshoptimizer-dev zlib1g-dev
    ${for_assimp})
endif()

foreach(program nestbox-cli nestbox-view)
  if(TARGET ${program})
    install(TARGETS ${program})
    if(BUILD_SHARED_LIBS)
      set_property(TARGET ${program} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${programs_to_libraries}")
    endif()
  endif()
endforeach()

if(TARGET nestbox-blender)
  install(FILES ${PROJECT_BINARY_DIR}/nestbox_colliders.zip DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/nestbox)
endif()

install(DIRECTORY include/nestbox TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/nestbox RENAME copyright)

configure_file(cmake/nestbox-config.cmake.in nestbox-config.cmake @ONLY)
write_basic_package_version_file(nestbox-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/nestbox-config.cmake
              ${PROJECT_BINARY_DIR}/nestbox-config-version.cmake DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/package.cmake)
endif()
