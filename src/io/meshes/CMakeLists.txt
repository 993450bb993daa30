target_sources(nestbox-io PRIVATE mesh_builder.cpp obj.cpp read_mesh.cpp triangulate.cpp)
