cmake_minimum_required(VERSION 3.18)
project(Diorama VERSION 0.1.0 DESCRIPTION "An OpenGL scene framework driven by JSON"
  LANGUAGES C CXX)

option(DIORAMA_TESTS "Build the tests" OFF)
option(DIORAMA_BENCH "Build the benchmark, which needs OpenSceneGraph" OFF)
option(DIORAMA_STRICT "Treat warnings as errors" OFF)
option(DIORAMA_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Optimised CACHE STRING "Optimised keeps assertions; or a usual type" FORCE)
endif()
set(CMAKE_C_FLAGS_OPTIMISED "-O2 -g1")
set(CMAKE_CXX_FLAGS_OPTIMISED "-O2 -g1")
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/CompilerOptions.cmake)
include(cmake/Dependencies.cmake)

file(GLOB_RECURSE shader_files CONFIGURE_DEPENDS shaders/*)
add_custom_command(
  OUTPUT embedded_shaders.c
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/shaders -DOUTPUT=embedded_shaders.c
          -P ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake
  DEPENDS ${shader_files} cmake/EmbedShaders.cmake
  COMMENT "Embedding the shaders")

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS engine/*.c)
add_library(diorama_engine STATIC ${engine_sources} embedded_shaders.c)
target_include_directories(diorama_engine PUBLIC engine/include PRIVATE engine)
target_link_libraries(diorama_engine PRIVATE diorama_options diorama_dependencies)

file(GLOB_RECURSE app_sources CONFIGURE_DEPENDS app/*.c app/*.cpp)
add_executable(diorama ${app_sources})
target_compile_definitions(diorama PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(diorama PRIVATE
  diorama_engine diorama_options PkgConfig::imgui glfw cjson Threads::Threads m)

file(GLOB generator_sources CONFIGURE_DEPENDS assets/generator/*.c)
add_executable(asset_generator EXCLUDE_FROM_ALL ${generator_sources})
target_include_directories(asset_generator PRIVATE engine)
target_link_libraries(asset_generator PRIVATE diorama_engine diorama_options diorama_dependencies)

if(DIORAMA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(DIORAMA_BENCH)
  add_subdirectory(bench)
endif()
