target_sources(nestbox-io PRIVATE mesh_builder.cpp obj.cpp ply.cpp ply_header.cpp read_mesh.cpp stl.cpp triangulate.cpp)
