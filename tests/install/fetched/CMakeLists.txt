cmake_minimum_required(VERSION 3.21)
project(game C CXX)
enable_testing()

include(FetchContent)
FetchContent_Declare(nestbox GIT_REPOSITORY ${NESTBOX_URL} GIT_TAG main)
set(NESTBOX_BAKE ON) # Leave this out if the core is enough.
FetchContent_MakeAvailable(nestbox)

add_executable(game bake_and_shoot.cpp)
target_link_libraries(game PRIVATE nestbox::nestbox nestbox::bake)

add_executable(c_game first_shot.c)
target_link_libraries(c_game PRIVATE nestbox::bake)
