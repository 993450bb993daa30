target_sources(nestbox PRIVATE body.cpp contacts.cpp broad_phase/octree.cpp pairs.cpp queries.cpp thread_pool.cpp
                               world.cpp)
nestbox_add_simd_sources(broad_phase/pair_search.cpp broad_phase/short_rays.cpp)

# The bare flag, if one is needed at all, asks nothing of the installed package.
find_package(Threads REQUIRED)
target_link_libraries(nestbox PRIVATE ${CMAKE_THREAD_LIBS_INIT})
