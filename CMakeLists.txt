cmake_minimum_required(VERSION 3.18)
project(Diorama VERSION 0.1.0 DESCRIPTION "An OpenGL scene framework driven by JSON" LANGUAGES C)

# Inside another project, only the library that it links is built, and in that project's way.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(DIORAMA_APP "Build the diorama program, which needs C++ and Dear ImGui" ${is_top_level})
option(DIORAMA_INSTALL "Add Diorama's files to what is installed" ${is_top_level})
option(DIORAMA_TESTS "Build the tests" OFF)
option(DIORAMA_BENCH "Build the benchmark, which needs OpenSceneGraph" OFF)
option(DIORAMA_STRICT "Treat warnings as errors" OFF)
option(DIORAMA_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(DIORAMA_APP OR DIORAMA_BENCH)
  enable_language(CXX)
endif()
if(is_top_level)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Optimised CACHE STRING "Optimised keeps assertions; or a usual type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_C_FLAGS_OPTIMISED "-O2 -g1")
set(CMAKE_CXX_FLAGS_OPTIMISED "-O2 -g1")
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)

include(cmake/CompilerOptions.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Library.cmake)

if(DIORAMA_APP)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
  file(GLOB_RECURSE app_sources CONFIGURE_DEPENDS app/*.c app/*.cpp)
  add_executable(diorama ${app_sources})
  target_link_libraries(diorama PRIVATE
    diorama_window diorama_static diorama_options PkgConfig::imgui cjson Threads::Threads m)
endif()

set_source_files_properties(engine/asset/font_page.c app/overlay/widgets.cpp PROPERTIES
  COMPILE_DEFINITIONS FONT_FOLDER="${DIORAMA_FONT_FOLDER}")

if(is_top_level)
  file(GLOB generator_sources CONFIGURE_DEPENDS assets/generator/*.c)
  add_executable(asset_generator EXCLUDE_FROM_ALL ${generator_sources})
  target_include_directories(asset_generator PRIVATE engine)
  target_link_libraries(asset_generator PRIVATE diorama_engine diorama_options diorama_dependencies)
endif()

if(DIORAMA_INSTALL)
  include(cmake/Install.cmake)
endif()
if(DIORAMA_INSTALL AND is_top_level)
  include(cmake/Package.cmake)
endif()

if(DIORAMA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(DIORAMA_BENCH)
  add_subdirectory(bench)
endif()
