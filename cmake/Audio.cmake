# Sound needs only the headers of OpenAL and libsndfile: both are loaded on first use.
pkg_check_modules(SOUND REQUIRED openal sndfile)
target_include_directories(sky_systems SYSTEM PRIVATE ${SOUND_INCLUDE_DIRS})
