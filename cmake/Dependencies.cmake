# diorama_dependencies: the system libraries that the engine is built on.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
if(NOT TARGET glfw) # a host may build its own
  find_package(glfw3 3.3 REQUIRED)
endif()
find_package(cJSON REQUIRED)
find_package(meshoptimizer REQUIRED)
pkg_check_modules(diorama_libraries REQUIRED IMPORTED_TARGET assimp cglm egl libdeflate stb)
find_path(RENDERDOC_INCLUDE renderdoc_app.h REQUIRED)
set(DIORAMA_FONT_FOLDER /usr/share/fonts/truetype/dejavu CACHE PATH "Where DejaVuSans.ttf is")

# glad is a generator: it writes a loader for exactly the OpenGL version and extensions named here.
find_program(GLAD_PROGRAM glad REQUIRED)
set(glad_folder ${PROJECT_BINARY_DIR}/glad)
set(glad_extensions
  GL_KHR_debug GL_ARB_clip_control GL_EXT_texture_filter_anisotropic GL_EXT_texture_sRGB_decode
  GL_GREMEDY_string_marker GL_GREMEDY_frame_terminator)
list(JOIN glad_extensions "," glad_extensions)
add_custom_command(
  OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3 --extensions ${glad_extensions}
          --out-path ${glad_folder} c
  COMMENT "Generating the OpenGL loader")
add_library(diorama_glad OBJECT ${glad_folder}/src/gl.c)
target_include_directories(diorama_glad SYSTEM PUBLIC ${glad_folder}/include)

add_library(diorama_system_libraries INTERFACE)
target_link_libraries(diorama_system_libraries INTERFACE
  PkgConfig::diorama_libraries cjson meshoptimizer::meshoptimizer glfw Threads::Threads
  ${CMAKE_DL_LIBS} m)

add_library(diorama_dependencies INTERFACE)
target_include_directories(diorama_dependencies SYSTEM INTERFACE ${RENDERDOC_INCLUDE})
target_link_libraries(diorama_dependencies INTERFACE diorama_glad diorama_system_libraries)
