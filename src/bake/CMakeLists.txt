nestbox_add_library(
  nestbox-bake bake
  bake.cpp
  calipers.cpp
  cells.cpp
  distance_grid.cpp
  edge_collapse.cpp
  enclosing_hull.cpp
  face_cubes.cpp
  fit.cpp
  fit_box.cpp
  fitting.cpp
  growth.cpp
  hull_fit.cpp
  moves.cpp
  objective.cpp
  options.cpp
  packed.cpp
  pieces.cpp
  point_fit.cpp
  polytope.cpp
  qhull.cpp
  random_lines.cpp
  relaxation.cpp
  samples.cpp
  scene/bake_animated.cpp
  scene/bake_per_node.cpp
  scene/frames.cpp
  scene/hitbox_pair.cpp
  scene/hitbox_search.cpp
  scene/near_misses.cpp
  scene/outlines.cpp
  scene/patches.cpp
  scene/poser.cpp
  scene/rig.cpp
  scene/score_animated.cpp
  scene/sweeps.cpp
  score.cpp
  seal.cpp
  search.cpp
  slack.cpp
  smallest_box.cpp
  solution.cpp
  stored.cpp
  subproblem.cpp
  uncovered.cpp
  unit_mesh.cpp)
target_link_libraries(nestbox-bake PUBLIC nestbox::nestbox PRIVATE ${nestbox_highway} ${nestbox_qhull})
if(BUILD_SHARED_LIBS)
  # A shared core hides its own copy.
  target_sources(nestbox-bake PRIVATE ../math/rotation.cpp)
endif()

target_compile_definitions(nestbox-bake PRIVATE ${nestbox_simd_definitions})
set_source_files_properties(packed.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
