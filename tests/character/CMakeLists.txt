nestbox_add_test(character arguments_test.cpp platforms_test.cpp stage.cpp walking_test.cpp)

# The thread sanitizer has an operator new of its own, which cannot be replaced.
if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  target_sources(test-character PRIVATE allocation_test.cpp ../support/allocations.cpp)
endif()

if(NESTBOX_IO)
  target_sources(test-character PRIVATE level_test.cpp)
  target_include_directories(test-character PRIVATE ${PROJECT_SOURCE_DIR}/bench)
  target_link_libraries(test-character PRIVATE nestbox::io)
endif()

nestbox_skip_when_sanitized(character "Town.*PlainPieces")
