# Colliders are baked when the game is built, as its other assets would be.
set(ships_folder ${PROJECT_SOURCE_DIR}/assets/ships)
foreach(ship dragonfly halo mule)
  add_custom_command(
    OUTPUT ${ship}.nbx
    COMMAND nestbox-cli bake ${ships_folder}/${ship}.obj --boxes 20 -o ${ship}.nbx
    DEPENDS ${ships_folder}/${ship}.obj)
  list(APPEND colliders ${ship}.nbx)
endforeach()

nestbox_add_program(nestbox-shooter collisions.cpp designs.cpp game.cpp hud.cpp main.cpp painter.cpp
                    spawning.cpp ${colliders})
target_link_libraries(nestbox-shooter PRIVATE nestbox::nestbox nestbox::bake nestbox::io nestbox-graphics)
target_compile_definitions(nestbox-shooter PRIVATE SHIPS_FOLDER="${ships_folder}"
                                                   COLLIDERS_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
set_target_properties(nestbox-shooter PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
