# libdiorama, shared (Diorama::diorama) and static (Diorama::static), from one set of objects.
# Every name is hidden but those that diorama.h declares.
file(GLOB_RECURSE shader_files CONFIGURE_DEPENDS shaders/*)
add_custom_command(
  OUTPUT embedded_shaders.c
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/shaders -DOUTPUT=embedded_shaders.c
          -P ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake
  DEPENDS ${shader_files} cmake/EmbedShaders.cmake
  COMMENT "Embedding the shaders")

# The window and its input, which both diorama_run and the program are made of.
file(GLOB window_sources CONFIGURE_DEPENDS window/*.c)
add_library(diorama_window OBJECT ${window_sources})
target_include_directories(diorama_window PUBLIC window engine/include)
target_compile_definitions(diorama_window PUBLIC GLFW_INCLUDE_NONE)
target_link_libraries(diorama_window PUBLIC glfw PRIVATE diorama_options)

# With the engine's own names in reach, for the tests and the tools.
file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS engine/*.c)
add_library(diorama_engine STATIC ${engine_sources} embedded_shaders.c
  $<TARGET_OBJECTS:diorama_glad> $<TARGET_OBJECTS:diorama_window>)
target_include_directories(diorama_engine PUBLIC engine/include PRIVATE engine)
target_link_libraries(diorama_engine PRIVATE diorama_options diorama_dependencies)
set_source_files_properties(engine/api/run.c PROPERTIES
  INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/window COMPILE_DEFINITIONS GLFW_INCLUDE_NONE)

set_target_properties(diorama_engine diorama_glad diorama_window PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden INTERPROCEDURAL_OPTIMIZATION OFF
  UNITY_BUILD OFF)

# An archive of many objects would show a host's linker the names that they share, hidden or not.
# Once they are joined into one, those names can be made local.
set(joined ${PROJECT_BINARY_DIR}/diorama.o)
add_custom_command(
  OUTPUT ${joined}
  COMMAND ${CMAKE_LINKER} -r --whole-archive $<TARGET_FILE:diorama_engine> -o ${joined}
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${joined}
  DEPENDS diorama_engine
  COMMENT "Joining the library's objects")
add_custom_target(diorama_joined DEPENDS ${joined})

add_library(diorama_shared SHARED ${joined})
add_library(diorama_static STATIC ${joined})
foreach(library diorama_shared diorama_static)
  add_dependencies(${library} diorama_joined)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME diorama LINKER_LANGUAGE C)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>)
  target_link_libraries(${library} PRIVATE $<BUILD_INTERFACE:diorama_system_libraries>)
endforeach()
# Without it, the linker adds names of its own, such as _end.
target_link_options(diorama_shared PRIVATE
  LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
# Before 1.0, any minor version may change the interface.
set_target_properties(diorama_shared PROPERTIES EXPORT_NAME diorama
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set_target_properties(diorama_static PROPERTIES EXPORT_NAME static)
add_library(Diorama::diorama ALIAS diorama_shared)
add_library(Diorama::static ALIAS diorama_static)
