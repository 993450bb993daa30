# The window and the renderer that nestbox-view and the games share.
find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(WINDOW_LIBRARIES QUIET IMPORTED_TARGET GLOBAL imgui sdl2 epoxy)
endif()
if(NOT WINDOW_LIBRARIES_FOUND)
  message(STATUS "The viewer and the games are left out: they need SDL2, Dear ImGui and Epoxy")
  return()
endif()
find_package(Threads REQUIRED)

add_library(nestbox-graphics STATIC camera.cpp drawable.cpp renderer.cpp window.cpp)
nestbox_configure_target(nestbox-graphics)
target_include_directories(nestbox-graphics PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(nestbox-graphics PUBLIC nestbox::nestbox PkgConfig::WINDOW_LIBRARIES
                                              Threads::Threads ${CMAKE_DL_LIBS})
# Standard headers take most of the time that these small files need to compile.
set_target_properties(nestbox-graphics PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
