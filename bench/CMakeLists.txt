file(GLOB workload_sources CONFIGURE_DEPENDS workloads/*.c)
add_executable(workloads ${workload_sources})
target_include_directories(workloads PRIVATE ../engine)
target_compile_options(workloads PRIVATE -Wno-missing-field-initializers)
target_link_libraries(workloads PRIVATE diorama_engine diorama_options diorama_dependencies)

add_executable(compare compare.c)
target_link_libraries(compare PRIVATE diorama_options PkgConfig::diorama_libraries m)

pkg_check_modules(peer_libraries REQUIRED IMPORTED_TARGET
  openscenegraph-osgViewer openscenegraph-osgUtil openscenegraph-osgParticle gl)

file(GLOB peer_sources CONFIGURE_DEPENDS peer/*.cpp)
add_executable(peer ${peer_sources})
# As one unit, so that the compiler and the linter read OpenSceneGraph's headers only once.
set_target_properties(peer PROPERTIES
  CXX_STANDARD 17 CXX_EXTENSIONS OFF UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(peer PRIVATE ../engine)
target_link_libraries(peer PRIVATE diorama_options PkgConfig::peer_libraries PkgConfig::diorama_libraries
  cjson meshoptimizer::meshoptimizer)

add_executable(moving moving.c)
target_include_directories(moving PRIVATE ../engine)
target_link_libraries(moving PRIVATE diorama_engine diorama_options)
