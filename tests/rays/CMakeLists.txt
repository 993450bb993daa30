nestbox_add_test(rays one_sided_test.cpp passages_test.cpp ray_from_test.cpp ../core/reference.cpp
                 ../support/allocations.cpp)
target_link_libraries(test-rays PRIVATE hwy::hwy)

# The headers take far longer to compile than the tests do to run, the reference aside.
set_target_properties(test-rays PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(test-rays PRIVATE -O0)
set_source_files_properties(../core/reference.cpp ../support/allocations.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)
