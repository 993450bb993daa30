nestbox_add_program(nestbox-view main.cpp panel.cpp shot.cpp stage.cpp subject.cpp workbench.cpp)
target_link_libraries(nestbox-view PRIVATE nestbox-files nestbox-graphics)
set_target_properties(nestbox-view PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
