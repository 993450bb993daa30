find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

pybind11_add_module(nestbox-python MODULE NO_EXTRAS core/animated_model.cpp core/assets.cpp
                    core/baking.cpp core/math.cpp core/module.cpp core/queries.cpp
                    core/scene.cpp core/world.cpp core/world_arrays.cpp)
nestbox_configure_target(nestbox-python)
set_target_properties(nestbox-python PROPERTIES OUTPUT_NAME _core)
target_compile_definitions(nestbox-python PRIVATE NESTBOX_PYTHON_VERSION="${PROJECT_VERSION}")
target_include_directories(nestbox-python PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(nestbox-python PRIVATE nestbox::nestbox nestbox::bake nestbox::io)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Another Nestbox in the process must not stand in for this one.
  target_link_options(nestbox-python PRIVATE "LINKER:--exclude-libs,ALL")
endif()
install(TARGETS nestbox-python LIBRARY DESTINATION nestbox COMPONENT python EXCLUDE_FROM_ALL)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # An RPATH, unlike a RUNPATH, also serves the libraries that the carried ones need.
  target_link_options(nestbox-python PRIVATE "LINKER:--disable-new-dtags")
  set_target_properties(nestbox-python PROPERTIES INSTALL_RPATH "$ORIGIN/libs")
  install(CODE "set(module \"$<TARGET_FILE:nestbox-python>\")" SCRIPT carry_libraries.cmake
          COMPONENT python EXCLUDE_FROM_ALL)
endif()

nestbox_add_program(python-ray-timer EXCLUDE_FROM_ALL bench/ray_timer.cpp)
target_link_libraries(python-ray-timer PRIVATE nestbox::nestbox)
