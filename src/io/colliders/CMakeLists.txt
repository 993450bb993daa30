find_package(nlohmann_json 3.9 REQUIRED)

target_sources(
  nestbox-io
  PRIVATE attach_glb.cpp
          colliders.cpp
          engine_bodies.cpp
          export_glb.cpp
          export_mjcf.cpp
          export_obj.cpp
          export_tscn.cpp
          export_urdf.cpp
          glb_document.cpp
          json_collider.cpp
          json_members.cpp
          json_nodes.cpp
          json_parts.cpp
          json_value.cpp)
target_link_libraries(nestbox-io PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
