add_subdirectory(harness)
# run.sh builds the peers apart. They are here so that clang-tidy sees them.
add_subdirectory(peers EXCLUDE_FROM_ALL)

function(nestbox_add_benchmark name)
  nestbox_add_program(bench-${name} ${ARGN})
  target_link_libraries(bench-${name} PRIVATE nestbox::nestbox bench-harness)
endfunction()

nestbox_add_benchmark(nestbox nestbox.cpp)
nestbox_add_benchmark(nestbox-animation nestbox_animation.cpp)
nestbox_add_benchmark(nestbox-world nestbox_world.cpp)
nestbox_add_benchmark(nestbox-world-calls nestbox_world_calls.cpp)
nestbox_add_benchmark(nestbox-everyday nestbox_everyday.cpp)
nestbox_add_benchmark(nestbox-contacts nestbox_contacts.cpp)
nestbox_add_benchmark(nestbox-hulls nestbox_hulls.cpp)
nestbox_add_benchmark(nestbox-characters nestbox_characters.cpp)
nestbox_add_benchmark(nestbox-turning nestbox_turning.cpp)
nestbox_add_program(bench-table report/chart.cpp report/results.cpp report/rows.cpp report/table.cpp
                    report/worst_case.cpp)
target_include_directories(bench-table PRIVATE .)

if(NESTBOX_BAKE)
  nestbox_add_benchmark(nestbox-boxes nestbox_boxes.cpp)
  target_link_libraries(bench-nestbox-boxes PRIVATE nestbox::bake)
  nestbox_add_benchmark(bake-hulls bake_hulls.cpp)
  target_link_libraries(bench-bake-hulls PRIVATE nestbox::bake)
endif()

if(NESTBOX_IO)
  nestbox_add_program(bench-to-obj to_obj.cpp)
  target_link_libraries(bench-to-obj PRIVATE nestbox::io)
endif()

# It counts node visits with the library's private tree, which a shared build hides.
if(NOT BUILD_SHARED_LIBS)
  nestbox_add_benchmark(scenes scenes.cpp)
  target_include_directories(bench-scenes PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(bench-scenes PRIVATE hwy::hwy)
endif()
