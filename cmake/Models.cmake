# What reading images and models needs.
sky_package(JPEG libjpeg)
sky_link(media PkgConfig::JPEG)

# These two are loaded at the first model, so only their headers and names are used here.
find_package(assimp CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
set_property(SOURCE src/media/import/libraries.c PROPERTY COMPILE_DEFINITIONS
             SKY_ASSIMP="$<TARGET_SONAME_FILE_NAME:assimp::assimp>"
             SKY_MESHOPTIMIZER="$<TARGET_SONAME_FILE_NAME:meshoptimizer::meshoptimizer>")

# AddressSanitizer passes a C++ exception on only if the C++ library was there when the program started.
if(SKY_SANITIZE)
  sky_link(media -Wl,--push-state,--no-as-needed,-lstdc++,--pop-state)
endif()
