# A library of its own, so that no contestant's compiler flags can change the inputs.
add_library(bench-harness STATIC everyday.cpp measure.cpp model.cpp near_misses.cpp query_times.cpp
                                 scenery.cpp swarm.cpp workloads.cpp worst_case.cpp)
target_sources(bench-harness PRIVATE animation.cpp)
target_compile_features(bench-harness PUBLIC cxx_std_20)
target_compile_options(bench-harness PRIVATE -ffp-contract=off -Wall -Wextra)
target_include_directories(bench-harness PUBLIC ..)
