cmake_minimum_required(VERSION 3.18)
project(own_loop C)

find_package(Diorama 0.1 REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(own_loop own_loop.c)
target_link_libraries(own_loop PRIVATE Diorama::diorama glfw OpenGL::GL m)
