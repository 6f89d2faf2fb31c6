# `cpack -G DEB`: one package with all that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME diorama)
set(CPACK_PACKAGE_CONTACT "The Diorama project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
  "Describe shapes, models, lights, cameras, sky, terrain and effects in a text
file, then view it live or render it to pictures and video with no display.
This has the program, the C library and its header, and sample scenes.")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # also has ldconfig run
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are opened at run time, so no binary names them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libegl-mesa0 | libegl-vendor, libgl1, libgl1-mesa-dri, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
# For linking the static library.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libassimp-dev, libcglm-dev, libcjson-dev, libdeflate-dev, \
libegl-dev, libglfw3-dev, libmeshoptimizer-dev, libstb-dev")
include(CPack)
