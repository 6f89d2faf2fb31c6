# What `cmake --install` puts in place. No file holds the prefix, so the whole may be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Diorama)
set(data_folder ${CMAKE_INSTALL_DATADIR}/diorama)
set(doc_folder ${CMAKE_INSTALL_DATADIR}/doc/diorama)

set(static_needs ${diorama_libraries_LIBRARIES} cjson meshoptimizer glfw pthread ${CMAKE_DL_LIBS} m)
list(REMOVE_DUPLICATES static_needs)
foreach(name IN LISTS static_needs)
  # As a flag, so that it is never taken for a host's target of the same name.
  target_link_libraries(diorama_static INTERFACE $<INSTALL_INTERFACE:-l${name}>)
  string(APPEND static_flags " -l${name}")
endforeach()

install(TARGETS diorama_shared diorama_static EXPORT Diorama
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES engine/include/diorama.h TYPE INCLUDE)
install(EXPORT Diorama NAMESPACE Diorama:: FILE DioramaConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(DioramaConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/DioramaConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
  ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/diorama.pc.in diorama.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/diorama.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES docs/diorama.schema.json DESTINATION ${data_folder})
install(DIRECTORY scenes assets examples DESTINATION ${data_folder}
  PATTERN generator EXCLUDE PATTERN build EXCLUDE)
install(FILES CHANGELOG.md DESTINATION ${doc_folder})
install(FILES LICENSE RENAME copyright DESTINATION ${doc_folder})

# Installs, as `file`, what the program prints when given the other arguments.
function(diorama_install_printed file)
  get_filename_component(folder ${file} DIRECTORY)
  get_filename_component(name ${file} NAME)
  add_custom_command(TARGET diorama POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E make_directory printed
    COMMAND diorama ${ARGN} > printed/${name})
  install(FILES ${PROJECT_BINARY_DIR}/printed/${name} DESTINATION ${folder})
endfunction()

if(DIORAMA_APP)
  install(TARGETS diorama)
  diorama_install_printed(${CMAKE_INSTALL_MANDIR}/man1/diorama.1 manual)
  diorama_install_printed(${CMAKE_INSTALL_DATADIR}/bash-completion/completions/diorama
    completion bash)
  diorama_install_printed(${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions/_diorama completion zsh)
  diorama_install_printed(${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d/diorama.fish
    completion fish)
endif()
