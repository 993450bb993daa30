nestbox_add_test(world bodies_test.cpp changes_test.cpp filter_test.cpp plain_list_test.cpp pose_sets_test.cpp
                 queries_test.cpp threads_test.cpp ../support/float_traps.cpp)
target_link_libraries(test-world PRIVATE hwy::hwy)

# The thread sanitizer has an operator new of its own, which cannot be replaced.
if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  target_sources(test-world PRIVATE allocation_test.cpp ../support/allocations.cpp)
endif()

# These reach into the library, which a shared build hides.
if(NOT BUILD_SHARED_LIBS)
  target_sources(test-world PRIVATE octree_test.cpp)
  target_include_directories(test-world PRIVATE ${PROJECT_SOURCE_DIR}/src)
endif()
