nestbox_add_test(contacts faults_test.cpp manifold_test.cpp push_out_test.cpp sliding_test.cpp
                 ../support/float_traps.cpp)
if(NESTBOX_IO)
  target_sources(test-contacts PRIVATE corpus_test.cpp)
  target_link_libraries(test-contacts PRIVATE nestbox::io)
endif()

nestbox_skip_when_sanitized(contacts "Walking.OverFlatAndSlopingTiles" "Corpus.ShapesWalk*")
