# What text needs: only the headers, since the libraries are loaded when the first text is set.
pkg_check_modules(TYPE REQUIRED harfbuzz>=4 fribidi>=1)
target_include_directories(sky_systems SYSTEM PRIVATE ${TYPE_INCLUDE_DIRS})
