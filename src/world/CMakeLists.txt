target_sources(nestbox PRIVATE body.cpp contacts.cpp broad_phase/octree.cpp pairs.cpp queries.cpp thread_pool.cpp
                               world.cpp)
target_sources(nestbox PRIVATE character.cpp)
target_sources(nestbox PRIVATE pose_sets.cpp ray_from.cpp)
nestbox_add_simd_sources(broad_phase/bounds_table.cpp broad_phase/lone_ray.cpp broad_phase/pair_search.cpp
                         broad_phase/path_walk.cpp broad_phase/short_rays.cpp)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Reading two numbers at once stalls when they were just written one by one.
  set_source_files_properties(broad_phase/lone_ray.cpp broad_phase/path_walk.cpp TARGET_DIRECTORY nestbox
                              PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
endif()

# The bare flag, if one is needed at all, asks nothing of the installed package.
find_package(Threads QUIET)
target_link_libraries(nestbox PRIVATE ${CMAKE_THREAD_LIBS_INIT})
