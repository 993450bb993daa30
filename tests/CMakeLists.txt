find_package(GTest REQUIRED)
if(MINGW)
  find_package(rapidcheck QUIET) # Debian has no build of it for Windows.
else()
  find_package(rapidcheck REQUIRED)
endif()

# nestbox_add_test(<name> <source>...) makes the program test-<name>, which CTest runs whole.
function(nestbox_add_test name)
  nestbox_add_program(test-${name} ${ARGN})
  target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(test-${name} PRIVATE NESTBOX_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Tests take longer to optimize than to run.
  target_compile_options(test-${name} PRIVATE -O1)
  target_link_libraries(test-${name} PRIVATE nestbox::nestbox GTest::gtest_main
                                             $<TARGET_NAME_IF_EXISTS:rapidcheck>)
  add_test(NAME ${name} COMMAND test-${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

add_subdirectory(c)
add_subdirectory(core)
add_subdirectory(docs)
add_subdirectory(layers)
if(NOT BUILD_SHARED_LIBS)
  add_subdirectory(model) # These reach into the library, which a shared build hides.
endif()
add_subdirectory(pairs)
add_subdirectory(world)
if(NESTBOX_BAKE)
  add_subdirectory(bake)
endif()
if(NESTBOX_IO)
  add_subdirectory(io)
endif()
if(NESTBOX_CLI)
  add_subdirectory(cli)
  add_subdirectory(view)
endif()
