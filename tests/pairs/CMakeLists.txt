nestbox_add_test(
  pairs
  agreement_test.cpp
  cases_test.cpp
  contact_test.cpp
  distance_test.cpp
  parts_test.cpp
  reference.cpp
  short_cast_test.cpp
  slanted_test.cpp
  sliding_test.cpp
  specimens.cpp
  sweep_test.cpp
  turning_test.cpp
  ../support/float_traps.cpp)
target_link_libraries(test-pairs PRIVATE hwy::hwy)

# A capsule whose core lies on a face of a convex mesh.
add_test(NAME pairs-seed-2645 COMMAND test-pairs --gtest_brief=1 --gtest_filter=Contact.IsTheLeast*Shapes)
set_tests_properties(pairs-seed-2645 PROPERTIES ENVIRONMENT "NESTBOX_FIRST_SEED=2645;NESTBOX_TRIALS=1")

# Trials in which a flat part runs along the edges of a solid mesh.
foreach(seed 20225 86897 193463 199654)
  add_test(NAME pairs-seed-${seed} COMMAND test-pairs --gtest_brief=1 --gtest_filter=Sweep.*:TurningSweep.NoSampled*)
  set_tests_properties(pairs-seed-${seed} PROPERTIES ENVIRONMENT "NESTBOX_FIRST_SEED=${seed};NESTBOX_TRIALS=1")
endforeach()

# The general kernels are private, and a shared build hides them.
if(NOT BUILD_SHARED_LIBS)
  target_sources(test-pairs PRIVATE quick_kernels_test.cpp)
  target_include_directories(test-pairs PRIVATE ${PROJECT_SOURCE_DIR}/src)
endif()

if(NESTBOX_IO AND NESTBOX_BAKE)
  target_sources(test-pairs PRIVATE ball_tree.cpp corpus_test.cpp)
  target_link_libraries(test-pairs PRIVATE nestbox::bake nestbox::io)
endif()

nestbox_add_test(
  deep-pairs
  ball_tree.cpp
  deep_contact_test.cpp
  deep_distance_test.cpp
  deep_scenes.cpp
  deep_sweep_test.cpp
  reference.cpp
  specimens.cpp
  ../support/float_traps.cpp)
target_link_libraries(test-deep-pairs PRIVATE hwy::hwy)

# This one replaces operator new, which the others leave to the sanitizers.
nestbox_add_test(allocations allocations_test.cpp ball_tree.cpp deep_scenes.cpp reference.cpp
                 specimens.cpp ../support/allocations.cpp)

nestbox_skip_when_sanitized(pairs "QuickKernels.TestPointsAndRays*" "TurningSweep.GrazingForEver*")
