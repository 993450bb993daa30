nestbox_add_program(nestbox-demo demo.cpp)
target_link_libraries(nestbox-demo PRIVATE nestbox::nestbox nestbox::bake nestbox::io nestbox-picture)
target_compile_definitions(nestbox-demo
                           PRIVATE DEFAULT_SHIP="${PROJECT_SOURCE_DIR}/assets/ships/dragonfly.obj"
                                   PICTURE="${PROJECT_BINARY_DIR}/demo.png")

foreach(name first_shot read_scene)
  nestbox_add_program(example-${name} ${name}.cpp)
  target_link_libraries(example-${name} PRIVATE nestbox::nestbox nestbox::io)
endforeach()

nestbox_add_program(example-bake_and_play bake_and_play.cpp)
target_link_libraries(example-bake_and_play PRIVATE nestbox::nestbox nestbox::bake nestbox::io)

foreach(name game_loop point_in_bound queries rewind)
  nestbox_add_program(example-${name} ${name}.cpp)
  target_link_libraries(example-${name} PRIVATE nestbox::nestbox)
endforeach()

find_package(glm QUIET)
if(glm_FOUND)
  nestbox_add_program(example-glm glm.cpp)
  target_link_libraries(example-glm PRIVATE nestbox::nestbox glm::glm)
endif()

if(TARGET nestbox-graphics)
  add_subdirectory(shooter)
  add_subdirectory(walk)
endif()
