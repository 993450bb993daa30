nestbox_add_test(model anchors_test.cpp face_flags_test.cpp orientation_test.cpp
                 ../support/float_traps.cpp)
target_include_directories(test-model PRIVATE ${PROJECT_SOURCE_DIR}/src)
set_target_properties(test-model PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(test-model PRIVATE hwy::hwy)
