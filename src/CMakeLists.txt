# nestbox_add_simd_sources(<source>...) is for files that include <hwy/foreach_target.h>.
function(nestbox_add_simd_sources)
  target_sources(nestbox PRIVATE ${ARGN})
  # Each includes itself once for every target, so they can share a unit only if there is just one.
  if(nestbox_dispatches)
    set_source_files_properties(${ARGN} TARGET_DIRECTORY nestbox PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endfunction()

nestbox_add_library(
  nestbox nestbox
  bvh/binned_sah.cpp
  bvh/bvh.cpp
  bvh/collapse.cpp
  bvh/height_field.cpp
  bvh/mesh_refit.cpp
  bvh/quads.cpp
  bvh/refit.cpp
  bvh/rods.cpp
  bvh/slabs.cpp
  convex/box_sat.cpp
  convex/cast.cpp
  convex/clipping.cpp
  convex/convex.cpp
  convex/epa.cpp
  convex/gjk.cpp
  convex/grid_hull.cpp
  convex/half_spaces.cpp
  convex/motion_bound.cpp
  convex/polytope.cpp
  convex/ray_triangle.cpp
  convex/sat.cpp
  convex/separation.cpp
  convex/sphere_cast.cpp
  math/motion.cpp
  math/nearest.cpp
  math/poses.cpp
  math/rotation.cpp
  math/simd_target.cpp
  math/transform_from_matrix.cpp
  model/adjacency.cpp
  model/anchors.cpp
  model/animated_model.cpp
  model/boned_parts.cpp
  model/bound.cpp
  model/build.cpp
  model/bytes.cpp
  model/cell_grid.cpp
  model/convexity.cpp
  model/copy_mesh.cpp
  model/crossed_cells.cpp
  model/deforming_interior.cpp
  model/deforming_mesh.cpp
  model/hill_climb.cpp
  model/instance.cpp
  model/interior.cpp
  model/internal_edges.cpp
  model/model.cpp
  model/orientation.cpp
  model/part_lists.cpp
  model/regions.cpp
  model/rest_topology.cpp
  model/shells.cpp
  model/solid.cpp
  model/solids.cpp
  model/topology.cpp
  query/closest.cpp
  query/contact/contact.cpp
  query/contact/contacts.cpp
  query/contact/deepest_contact.cpp
  query/contact/deepest_overlap.cpp
  query/contact/depenetration.cpp
  query/contact/manifold.cpp
  query/contact/obstacles.cpp
  query/contact/opening.cpp
  query/contact/surface.cpp
  query/containment.cpp
  query/internal_edges.cpp
  query/midphase/candidates.cpp
  query/overlap.cpp
  query/point/contains.cpp
  query/posed.cpp
  query/ray/chords.cpp
  query/ray/passages.cpp
  query/ray/ray_from.cpp
  query/ray/ray_primitives.cpp
  query/shared_volume.cpp
  query/signed_distance.cpp
  query/sweep/linear_cast.cpp
  query/sweep/separating_plane.cpp
  query/sweep/start.cpp
  query/sweep/sweep.cpp
  query/sweep/time_of_impact.cpp
  query/validity.cpp)
nestbox_add_simd_sources(
  bvh/bone_refit.cpp
  bvh/moment_refit.cpp
  bvh/solid_angle.cpp
  convex/polytope_kernels.cpp
  convex/portal_filter.cpp
  model/inside.cpp
  model/winding.cpp
  query/midphase/find_swept.cpp
  query/midphase/find_touching.cpp
  query/midphase/find_turning.cpp
  query/midphase/find_within.cpp
  query/midphase/shape_mesh.cpp
  query/midphase/swept_capsule_mesh.cpp
  query/midphase/swept_sphere_mesh.cpp
  query/point/points_in_box.cpp
  query/ray/model_chords.cpp
  query/ray/ray_solids.cpp
  query/ray/raycast.cpp
  query/ray/raycast_batch.cpp)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Pairing up the doubles of a triangle test costs more shuffles than it saves.
  set_source_files_properties(query/ray/raycast.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
endif()
add_subdirectory(world)

set_target_properties(nestbox PROPERTIES UNITY_BUILD_CODE_AFTER_INCLUDE "#undef HWY_TARGET_INCLUDE")
target_link_libraries(nestbox PRIVATE ${nestbox_highway})
target_compile_definitions(nestbox PRIVATE ${nestbox_simd_definitions})
if(nestbox_dispatches AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # A batch of points fills sixteen lanes. HWY_AVX3 stays off, since its processors slow down for them.
  nestbox_only_targets(wider "HWY_AVX3_DL|HWY_AVX2|HWY_SSE4")
  set_source_files_properties(query/point/points_in_box.cpp
                              PROPERTIES COMPILE_OPTIONS "-UHWY_DISABLED_TARGETS;-D${wider};-DHWY_WANT_AVX3_DL")
endif()
if(NESTBOX_FOR_X86)
  # GCC clears a struct of a hundred bytes with `rep stos`, which takes longer to start than to run.
  target_compile_options(
    nestbox PRIVATE $<$<CXX_COMPILER_ID:GNU>:-mmemset-strategy=vector_loop:1024:noalign$<COMMA>libcall:-1:noalign>)
endif()
