cmake_minimum_required(VERSION 3.18)
project(viewer C)

find_package(Diorama 0.1 REQUIRED)

add_executable(viewer viewer.c)
target_link_libraries(viewer PRIVATE Diorama::diorama)
