target_sources(
  nestbox-io
  PRIVATE gltf/accessors.cpp
          gltf/buffers.cpp
          gltf/draco.cpp
          gltf/field.cpp
          gltf/meshopt.cpp
          gltf/primitives.cpp
          gltf/scene.cpp
          mesh_builder.cpp
          obj.cpp
          ply.cpp
          ply_header.cpp
          read_mesh.cpp
          scene_graph.cpp
          stl.cpp
          triangulate.cpp)
