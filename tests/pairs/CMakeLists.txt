nestbox_add_test(
  pairs
  agreement_test.cpp
  cases_test.cpp
  contact_test.cpp
  distance_test.cpp
  reference.cpp
  sliding_test.cpp
  specimens.cpp
  sweep_test.cpp
  turning_test.cpp)
target_link_libraries(test-pairs PRIVATE hwy::hwy)

if(NESTBOX_IO AND NESTBOX_BAKE)
  target_sources(test-pairs PRIVATE ball_tree.cpp corpus_test.cpp)
  target_link_libraries(test-pairs PRIVATE nestbox::bake nestbox::io)
endif()

# This one replaces operator new, which the others leave to the sanitizers.
nestbox_add_test(allocations allocations_test.cpp reference.cpp specimens.cpp)
