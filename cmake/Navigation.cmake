# Recast and Detour, behind the engine's only file of C++.
find_path(RECAST_HEADERS recastnavigation/Recast.h REQUIRED)
sky_link(systems Recast Detour stdc++)

# The C compiler builds it. So it gets the same sanitizers whatever CXX says, and C programs link as before.
set(shim ${PROJECT_SOURCE_DIR}/src/systems/navigation/mesh/recast.cpp)
set_source_files_properties(${shim} PROPERTIES LANGUAGE C)
add_library(recast_shim OBJECT ${shim})
get_target_property(shim_options recast_shim COMPILE_OPTIONS)
list(FILTER shim_options EXCLUDE REGEX "-prototypes$")
list(APPEND shim_options -xc++ -std=gnu++17 -fno-exceptions -fno-rtti -fvisibility-inlines-hidden)
set_target_properties(recast_shim PROPERTIES COMPILE_OPTIONS "${shim_options}")
set_property(TARGET recast_shim PROPERTY C_STANDARD)
set_property(TARGET recast_shim PROPERTY C_EXTENSIONS)
target_include_directories(recast_shim PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(recast_shim SYSTEM PRIVATE ${RECAST_HEADERS}/recastnavigation)

target_sources(sky_systems PRIVATE $<TARGET_OBJECTS:recast_shim>)
set_property(GLOBAL APPEND PROPERTY SKY_OBJECTS $<TARGET_OBJECTS:recast_shim>)
