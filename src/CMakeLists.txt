# nestbox_add_simd_sources(<source>...) is for files that include <hwy/foreach_target.h>.
function(nestbox_add_simd_sources)
  target_sources(nestbox PRIVATE ${ARGN})
  # Each includes itself once for every target, so they can share a unit only if there is just one.
  if(NOT CMAKE_CXX_FLAGS MATCHES "HWY_COMPILE_ONLY_STATIC")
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
target_link_libraries(nestbox PRIVATE hwy::hwy)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64|i.86)$")
  # That leaves AVX2, SSE4 and the fallback. Eight lanes gain little from AVX-512.
  target_compile_definitions(nestbox PRIVATE "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3|HWY_AVX3_DL)")
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "HWY_COMPILE_ONLY_STATIC")
    # A batch of points fills sixteen. HWY_AVX3 stays off, since its processors slow down for them.
    set_source_files_properties(
      query/point/points_in_box.cpp
      PROPERTIES COMPILE_OPTIONS
                 "-UHWY_DISABLED_TARGETS;-DHWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3);-DHWY_WANT_AVX3_DL")
  endif()
  # GCC clears a struct of a hundred bytes with `rep stos`, which takes longer to start than to run.
  target_compile_options(
    nestbox PRIVATE $<$<CXX_COMPILER_ID:GNU>:-mmemset-strategy=vector_loop:1024:noalign$<COMMA>libcall:-1:noalign>)
else()
  # Highway's run-time NEON target needs AES, which a Raspberry Pi 4 lacks, and SVE's vectors
  # cannot be members of a struct. Even with one target, Highway 1.0.3 asks GCC for AES unless told
  # that it cannot detect the processor.
  target_compile_definitions(
    nestbox PRIVATE HWY_COMPILE_ONLY_STATIC TOOLCHAIN_MISS_SYS_AUXV_H
                    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()
