find_package(Threads REQUIRED)

nestbox_add_test(
  core
  api_checks.cpp
  batch_test.cpp
  bound_test.cpp
  cases_test.cpp
  contains_test.cpp
  convert_test.cpp
  hash_test.cpp
  height_field_test.cpp
  math_test.cpp
  model_test.cpp
  motion_test.cpp
  parts_test.cpp
  raycast_batch_test.cpp
  raycast_test.cpp
  reference.cpp
  same_bits_test.cpp
  validity_test.cpp
  ../support/float_traps.cpp)
target_link_libraries(test-core PRIVATE hwy::hwy Threads::Threads)
if(TARGET rapidcheck)
  target_sources(test-core PRIVATE lattice_test.cpp)
else()
  message(WARNING "Without RapidCheck, lattice_test.cpp is left out")
endif()
if(NESTBOX_IO)
  target_sources(test-core PRIVATE corpus_test.cpp)
  target_link_libraries(test-core PRIVATE nestbox::io)
endif()

# The headers take far longer to compile than the tests do to run, the reference aside.
set_target_properties(test-core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(test-core PRIVATE -O0)
set_source_files_properties(api_checks.cpp reference.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(reference.cpp PROPERTIES COMPILE_OPTIONS -O2)

nestbox_skip_when_sanitized(core "Corpus.TheInsideOfEachModel*")
