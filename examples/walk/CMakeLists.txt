# The hit boxes are baked when the game is built, as its other assets would be.
set(robot ${PROJECT_SOURCE_DIR}/assets/robot/robot.glb)
add_custom_command(
  OUTPUT robot.json
  COMMAND nestbox-cli bake ${robot} --animated --parts 16 -o robot.json
  DEPENDS ${robot})

# The rules need no window, so tests can play them.
add_library(nestbox-walk-rules STATIC game.cpp level.cpp player.cpp robot.cpp shot.cpp robot.json)
nestbox_configure_target(nestbox-walk-rules)
target_link_libraries(nestbox-walk-rules PUBLIC nestbox::nestbox nestbox::io)
target_compile_definitions(nestbox-walk-rules PRIVATE ROBOT_MODEL="${robot}"
                                                      ROBOT_HIT_BOXES="${CMAKE_CURRENT_BINARY_DIR}/robot.json")

nestbox_add_program(nestbox-walk main.cpp painter.cpp)
target_link_libraries(nestbox-walk PRIVATE nestbox-walk-rules nestbox-graphics)
set_target_properties(nestbox-walk nestbox-walk-rules PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
