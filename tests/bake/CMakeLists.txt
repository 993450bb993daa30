nestbox_add_test(bake bake_parts_test.cpp bake_scene_test.cpp bake_test.cpp convex_hull_test.cpp
                 fit_box_test.cpp score_test.cpp ../support/float_traps.cpp)
target_link_libraries(test-bake PRIVATE nestbox::bake hwy::hwy)

if(NESTBOX_IO)
  target_sources(test-bake PRIVATE corpus_test.cpp)
  target_link_libraries(test-bake PRIVATE nestbox::io)
endif()

# A bake is many times slower under the sanitizers. These tests reach every stage of it.
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  set(quick_tests "Fit*" "*Window*" "*NoArea" "*Canceled" "*NamesWhatIsWrong"
                  "*RefusesInvalidBoxes" "*CanBeAHole" "*DropsACube*" "ConvexHull.Keeps*" "*GivesVolume*"
                  "*APointAndAWire*" "*ItsOwnKind" "*Pinhole*" "*RigidLimbs*"
                  "*BakesAMeshOnce*")
  list(JOIN quick_tests ":" filter)
  set_property(TEST bake APPEND PROPERTY ENVIRONMENT "GTEST_FILTER=${filter}")
endif()
