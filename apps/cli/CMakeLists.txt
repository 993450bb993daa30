find_package(CLI11 2.1 REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

# The readers of tables stand apart from the program, so that tests and fuzzers can call them.
add_library(nestbox-tables STATIC table/cells.cpp table/header.cpp table/layout.cpp table/table.cpp
                                  table/wrapped_cells.cpp)
nestbox_configure_target(nestbox-tables)
target_include_directories(nestbox-tables PUBLIC .)
target_link_libraries(nestbox-tables PUBLIC nestbox::io nestbox-text)

# The viewer loads, reports and exports as the program does.
add_library(nestbox-files STATIC advice.cpp conversion.cpp flags.cpp loading.cpp mesh_facts.cpp
                                 outputs.cpp report.cpp scenes.cpp)
nestbox_configure_target(nestbox-files)
target_link_libraries(nestbox-files PUBLIC nestbox-tables nestbox-picture nestbox::bake fmt::fmt)

nestbox_add_program(
  nestbox-cli
  main.cpp
  # The commands.
  bake.cpp
  check.cpp
  collide.cpp
  hit.cpp
  info.cpp
  view.cpp
  # What they share.
  bake_method.cpp
  batch.cpp
  progress.cpp)
find_package(pugixml QUIET)
if(pugixml_FOUND)
  target_sources(nestbox-cli PRIVATE robot/bake_robot.cpp robot/link_meshes.cpp robot/touches.cpp
                                     robot/urdf.cpp robot/write_urdf.cpp)
  target_link_libraries(nestbox-cli PRIVATE pugixml::pugixml)
else()
  message(STATUS "Without pugixml, nestbox bakes no URDF")
  target_sources(nestbox-cli PRIVATE robot/absent.cpp)
endif()
target_compile_definitions(nestbox-cli PRIVATE NESTBOX_VERSION="${PROJECT_VERSION}")
target_link_libraries(nestbox-cli PRIVATE nestbox-files CLI11::CLI11 Threads::Threads)
set_target_properties(nestbox-cli PROPERTIES OUTPUT_NAME nestbox)
# Parsing arguments takes no time to run, and a long time to optimize.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-O0>)
