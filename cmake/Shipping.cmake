# What `skywalker build` has to know of the build: the notices of the code that is linked in, and the names of
# the libraries for models.
sky_embed(sky_engine notices ${PROJECT_SOURCE_DIR}/packaging txt notices)
get_property(model_libraries SOURCE src/media/import/libraries.c PROPERTY COMPILE_DEFINITIONS)
set_property(SOURCE src/engine/ship/runtime.c PROPERTY COMPILE_DEFINITIONS ${model_libraries})
