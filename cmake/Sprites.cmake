# What tilemaps need. libpng has loaded it already.
sky_package(ZLIB zlib)
sky_link(systems PkgConfig::ZLIB)
