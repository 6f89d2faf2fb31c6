cmake_minimum_required(VERSION 3.18)
project(thumbnails CXX)

find_package(Diorama 0.1 REQUIRED)

add_executable(thumbnails thumbnails.cpp)
target_compile_features(thumbnails PRIVATE cxx_std_17)
target_link_libraries(thumbnails PRIVATE Diorama::static)
