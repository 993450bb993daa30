nestbox_add_test(colliders attach_test.cpp bytes_test.cpp export_nodes_test.cpp
                 export_parts_test.cpp export_test.cpp json_test.cpp table_test.cpp writing_test.cpp)
find_package(nlohmann_json 3.9 REQUIRED)
target_link_libraries(test-colliders PRIVATE nestbox-tables nlohmann_json::nlohmann_json)

find_library(MUJOCO_LIBRARY mujoco)
if(MUJOCO_LIBRARY)
  target_sources(test-colliders PRIVATE mujoco_test.cpp)
  target_link_libraries(test-colliders PRIVATE ${MUJOCO_LIBRARY})
else()
  message(WARNING "MuJoCo is not installed, so the tests will not load MJCF and URDF exports in it")
endif()

# These run the real program, through a POSIX shell.
if(UNIX)
  nestbox_add_test(cli bake_parts_test.cpp bake_test.cpp call_test.cpp collide_test.cpp
                   conversion_test.cpp hit_test.cpp info_test.cpp scenes_test.cpp)
  target_compile_definitions(test-cli PRIVATE NESTBOX_PROGRAM="$<TARGET_FILE:nestbox-cli>")
  target_link_libraries(test-cli PRIVATE nestbox::io)
  add_dependencies(test-cli nestbox-cli)
  nestbox_skip_when_sanitized(
    cli "BakeParts.*" "Bake.DrawsAPicture*" "Bake.Heeds*" "Bake.CheckPasses*" "Conversions.*AreConverted*"
    "Conversions.Json*" "Conversions.An*" "Conversions.ScaleAndUp*" "Scenes.Animated*" "Scenes.Only*"
    "Scenes.PartsThat*" "Scenes.Check*" "Scenes.CollisionHelpers*" "BakeRobot.Follows*" "BakeRobot.Lists*"
    "BakeRobot.Leaves*" "BakeRobot.Never*")
  find_package(pugixml QUIET)
  if(pugixml_FOUND)
    target_sources(test-cli PRIVATE robot_test.cpp)
    target_link_libraries(test-cli PRIVATE nlohmann_json::nlohmann_json)
    target_compile_definitions(test-cli PRIVATE $<$<BOOL:${NESTBOX_ASSIMP}>:NESTBOX_READS_COLLADA>)
  endif()
endif()

# Their headers take far longer to compile than the tests themselves.
foreach(test test-colliders test-cli)
  if(TARGET ${test})
    set_target_properties(${test} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_compile_options(${test} PRIVATE -O0)
  endif()
endforeach()
