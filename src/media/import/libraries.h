/* Assimp and meshoptimizer. Loading them takes longer than starting the engine, so it waits for a model. */
#pragma once
#include <assimp/cimport.h>
#include <assimp/material.h>
#include <meshoptimizer.h>

#include "base/library.h"

#define SKY_ASSIMP_FUNCTIONS(X) \
    X(aiImportFileEx) \
    X(aiGetErrorString) \
    X(aiGetMaterialFloatArray) \
    X(aiGetMaterialIntegerArray) \
    X(aiGetMaterialString)

#define SKY_MESHOPTIMIZER_FUNCTIONS(X) \
    X(meshopt_generateVertexRemapMulti) \
    X(meshopt_optimizeVertexCache) \
    X(meshopt_optimizeVertexFetchRemap) \
    X(meshopt_simplify) \
    X(meshopt_simplifyScale)

typedef struct sky_assimp {
    SKY_ASSIMP_FUNCTIONS(SKY_LIBRARY_MEMBER)
} sky_assimp;

typedef struct sky_meshoptimizer {
    SKY_MESHOPTIMIZER_FUNCTIONS(SKY_LIBRARY_MEMBER)
} sky_meshoptimizer;

/* As sky_library_load. */
bool sky_model_libraries_load(sky_assimp *assimp, sky_meshoptimizer *optimizer, sky_error *err);
