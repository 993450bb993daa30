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

# This one replaces operator new, which the others leave to the sanitizers.
nestbox_add_test(allocations allocations_test.cpp reference.cpp specimens.cpp)

if(NESTBOX_EXAMPLES)
  add_test(NAME example-queries COMMAND example-queries)
endif()
