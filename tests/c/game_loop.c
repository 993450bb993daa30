// A world from C, with the header included after the system's most careless ones.
#ifdef _WIN32
#include <windows.h>
#elif __has_include(<X11/Xlib.h>)
#include <X11/Xlib.h>
#endif

#include <nestbox/nestbox.h>

int main(void) {
  const nestbox_point origin = {0, 0, 0};
  nestbox_world* world = nestbox_world_create(1, NULL);
  const nestbox_body_id player = nestbox_world_add_sphere(world, origin, 1, NULL, NULL);
  const nestbox_body_id rock = nestbox_world_add_sphere(world, origin, 2, NULL, NULL);

  nestbox_transform pose = nestbox_default_transform();
  pose.position.z = -2.5;
  nestbox_world_move(world, rock, &pose);
  const size_t crashes = nestbox_world_detect(world).began.count;

  nestbox_filter filter = nestbox_default_filter();
  filter.ignore = player;
  const nestbox_ray shot = nestbox_make_ray(origin, (nestbox_vec3){0, 0, -1});
  nestbox_body_hit found;
  const bool has_hit = nestbox_world_raycast(world, &shot, &filter, &found);
  nestbox_world_destroy(world);

  return crashes == 1 && has_hit && found.body.index == rock.index && found.hit.t == 0.5F ? 0 : 1;
}
