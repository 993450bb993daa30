cmake_minimum_required(VERSION 3.21)
project(game C)

find_package(nestbox REQUIRED)
add_executable(game first_shot.c)
target_link_libraries(game PRIVATE nestbox::bake)
