nestbox_add_test(io corpus_test.cpp faces_test.cpp fbx_test.cpp files_test.cpp gltf_test.cpp
                 obj_test.cpp ply_test.cpp scene_test.cpp stl_test.cpp)
find_package(meshoptimizer REQUIRED)
target_link_libraries(test-io PRIVATE nestbox::io meshoptimizer::meshoptimizer)
target_compile_definitions(test-io PRIVATE NESTBOX_ASSIMP=$<BOOL:${NESTBOX_ASSIMP}>)
if(NESTBOX_ASSIMP)
  target_sources(test-io PRIVATE assimp_test.cpp)
endif()
# The headers take far longer to compile than the tests do to run.
set_target_properties(test-io PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(test-io PRIVATE -O0)

# For ../three/poses.mjs.
nestbox_add_program(print-poses ../three/print_poses.cpp)
target_link_libraries(print-poses PRIVATE nestbox::io)

add_subdirectory(../fuzz fuzz)
