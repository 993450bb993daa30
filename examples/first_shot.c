// Bakes boxes for a small mesh, poses them, and shoots at them.
#include <nestbox/nestbox.h>
#include <stdio.h>

// Two crates, each 2 wide, with a gap of 2 between them.
static const float vertices[16][3] = {{-3, -1, -1}, {-1, -1, -1}, {-3, 1, -1}, {-1, 1, -1},
                                      {-3, -1, 1},  {-1, -1, 1},  {-3, 1, 1},  {-1, 1, 1},
                                      {1, -1, -1},  {3, -1, -1},  {1, 1, -1},  {3, 1, -1},
                                      {1, -1, 1},   {3, -1, 1},   {1, 1, 1},   {3, 1, 1}};
static const uint16_t crate[36] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                   2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};

int main(void) {
  uint16_t indices[72];
  for (int i = 0; i < 72; ++i) indices[i] = (uint16_t)(crate[i % 36] + i / 36 * 8);

  const nestbox_mesh_view mesh = {
      .vertices = vertices, .vertex_count = 16, .indices16 = indices, .index_count = 72};
  nestbox_error error;
  nestbox_box boxes[4];
  const size_t count = nestbox_bake_boxes(&mesh, NULL, boxes, 4, &error);
  nestbox_model* model = count != 0 ? nestbox_model_from_boxes(boxes, count, &error) : NULL;
  if (model == NULL) return puts(error.message), 1;

  nestbox_transform pose = nestbox_default_transform();
  pose.position.z = -40;
  const nestbox_shape crates = nestbox_model_at(model, &pose);

  nestbox_ray ray = nestbox_make_ray((nestbox_point){2, 0, 0}, (nestbox_vec3){0, 0, -1});
  nestbox_hit hit;
  const bool has_hit = nestbox_raycast(&ray, &crates, &hit);
  if (has_hit) printf("shot box %u at t = %g\n", (unsigned)hit.part, hit.t);

  ray.origin.x = 0;
  const bool gap_is_open = !nestbox_raycast_any(&ray, &crates);
  nestbox_model_destroy(model);
  return has_hit && hit.t > 38.99F && hit.t < 39.01F && gap_is_open ? 0 : 1;
}
