enable_language(C)

# A program in C99, to show that the header is that.
function(nestbox_add_c_test name source)
  nestbox_add_program(${name} ${source})
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  target_link_libraries(${name} PRIVATE nestbox::nestbox ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

nestbox_add_c_test(c-game_loop game_loop.c)
nestbox_add_test(c layout_test.cpp math_test.cpp model_test.cpp parts_test.cpp queries_test.cpp world_test.cpp)
target_sources(test-c PRIVATE character_test.cpp)
target_sources(test-c PRIVATE animated_model_test.cpp)
if(NESTBOX_BAKE)
  nestbox_add_c_test(c-first_shot ${PROJECT_SOURCE_DIR}/examples/first_shot.c nestbox::bake)
endif()
if(NESTBOX_BAKE AND NESTBOX_IO)
  target_sources(test-c PRIVATE assets_test.cpp scene_test.cpp)
  target_link_libraries(test-c PRIVATE nestbox::bake nestbox::io)
endif()

# A DLL keeps its own operator new, and so does the thread sanitizer.
if(NOT WIN32 AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  target_sources(test-c PRIVATE out_of_memory_test.cpp ../support/allocations.cpp)
endif()

nestbox_skip_when_sanitized(c "CBake.GivesTheCppBoxes*" "CScene.IsBakedAndScored")
