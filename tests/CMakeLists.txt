# Each FOLDER/test_NAME.c is one cmocka program, run by CTest as FOLDER_NAME and labelled FOLDER.
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/engine)
target_link_libraries(test_support PUBLIC
  diorama_engine diorama_options diorama_dependencies PkgConfig::cmocka)
target_compile_definitions(test_support PUBLIC
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" DIORAMA_PROGRAM="${PROJECT_BINARY_DIR}/diorama")

file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(source IN LISTS test_sources)
  string(REGEX REPLACE "(.*)/test_(.*)\\.c" "\\1_\\2" name ${source})
  get_filename_component(folder ${source} DIRECTORY)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  if(folder STREQUAL app)
    add_dependencies(${name} diorama)
  endif()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS ${folder} TIMEOUT 180)
endforeach()

add_test(NAME project_links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/project/links)
set_tests_properties(project_links PROPERTIES LABELS project)

target_link_libraries(app_overlay PRIVATE X11)
target_compile_definitions(app_gamepad PRIVATE GLFW_INCLUDE_NONE)

# scripts/fuzz builds `fuzzer`, with Clang.
add_library(fuzz_targets OBJECT fuzz/mutate.c fuzz/stock.c fuzz/targets.c)
target_link_libraries(fuzz_targets PUBLIC test_support)
target_link_options(fuzz_targets INTERFACE -Wl,--wrap=memory_available)
target_link_libraries(fuzz_quick PRIVATE fuzz_targets)
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/libfuzzer.c)
target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)
add_dependencies(api_hosting diorama)
add_dependencies(package_installing diorama diorama_shared)
# What is packaged is never sanitized.
set_tests_properties(package_installing PROPERTIES DISABLED ${DIORAMA_SANITIZE} COST 1000)

# Compiled here only to be held to the project's warnings and lint.
file(GLOB example_sources CONFIGURE_DEPENDS ../examples/*/*.c ../examples/*/*.cpp)
add_library(examples OBJECT ${example_sources})
target_link_libraries(examples PRIVATE diorama_static diorama_options)
