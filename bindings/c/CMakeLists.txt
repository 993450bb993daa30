# Each part of the C API is in the library that it wraps, so there is nothing more to link.
target_sources(nestbox PRIVATE math.cpp model.cpp queries.cpp types.cpp world.cpp world_queries.cpp)
target_sources(nestbox PRIVATE animated_model.cpp character.cpp scene_collider.cpp)
if(NESTBOX_BAKE)
  target_sources(nestbox-bake PRIVATE bake.cpp)
endif()
if(NESTBOX_IO)
  target_sources(nestbox-io PRIVATE io.cpp scene.cpp)
endif()
