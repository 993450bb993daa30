# It replaces operator new, so the thread sanitizer cannot run it.
nestbox_add_test(animation agreement.cpp bones_test.cpp deforming_test.cpp tree_test.cpp
                 ../support/allocations.cpp ../support/float_traps.cpp)
target_include_directories(test-animation PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test-animation PRIVATE hwy::hwy)
if(NESTBOX_IO)
  target_sources(test-animation PRIVATE corpus_test.cpp)
  target_link_libraries(test-animation PRIVATE nestbox::io)
endif()
set_target_properties(test-animation PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

nestbox_skip_when_sanitized(animation "Characters.*" "Bones.RigidBonesAgree*")
