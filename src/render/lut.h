/* Color lookup tables from .cube files. */
#pragma once
#include "assets/shelf.h"
#include "base/geometry.h"

typedef struct sky_lut {
    int size;           /* entries along each of the three axes */
    sky_vec3 *entries;  /* red changes fastest, and blue slowest */
    sky_vec3 low, high; /* the colors that the first and the last entry stand for */
    uint64_t serial;
} sky_lut;

/* As sky_shelf_get. A damaged file is invalid_asset. A file of three curves becomes a cube too. */
const sky_lut *sky_lut_get(const sky_project *project, sky_str reference, sky_error *err);
