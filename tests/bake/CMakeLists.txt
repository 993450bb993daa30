find_package(hwy REQUIRED)

nestbox_add_test(bake bake_test.cpp fit_box_test.cpp score_test.cpp)
target_link_libraries(test-bake PRIVATE nestbox::bake hwy::hwy)

if(NESTBOX_IO)
  target_sources(test-bake PRIVATE corpus_test.cpp)
  target_link_libraries(test-bake PRIVATE nestbox::io)
endif()
