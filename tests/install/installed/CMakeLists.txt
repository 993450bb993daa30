cmake_minimum_required(VERSION 3.21)
project(game CXX)

find_package(nestbox 0.1 REQUIRED COMPONENTS bake)
add_executable(game bake_and_shoot.cpp)
target_link_libraries(game PRIVATE nestbox::nestbox nestbox::bake)

if(WITH_IO)
  find_package(nestbox REQUIRED)
  add_executable(reader first_shot.cpp)
  target_link_libraries(reader PRIVATE nestbox::io)
endif()
