cmake_minimum_required(VERSION 3.18)
project(flock C)

find_package(Diorama 0.1 REQUIRED)

add_executable(flock flock.c)
target_link_libraries(flock PRIVATE Diorama::diorama m)
