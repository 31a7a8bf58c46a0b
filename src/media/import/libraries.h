/* Assimp and meshoptimizer. Loading them takes longer than starting the engine, so it waits for a model. */
#pragma once
#include <assimp/cimport.h>
#include <assimp/material.h>
#include <meshoptimizer.h>

#include "base/error.h"

#define SKY_ASSIMP_FUNCTIONS(X) \
    X(aiImportFileEx) \
    X(aiGetErrorString) \
    X(aiGetMaterialFloatArray) \
    X(aiGetMaterialIntegerArray) \
    X(aiGetMaterialString)

#define SKY_MESHOPTIMIZER_FUNCTIONS(X) \
    X(meshopt_generateVertexRemap) \
    X(meshopt_generateVertexRemapMulti) \
    X(meshopt_optimizeVertexCache) \
    X(meshopt_optimizeVertexFetch) \
    X(meshopt_simplify) \
    X(meshopt_simplifyScale)

#define SKY_FUNCTION_MEMBER(name) __typeof__(name) *(name);
typedef struct sky_model_libraries {
    SKY_ASSIMP_FUNCTIONS(SKY_FUNCTION_MEMBER)
    SKY_MESHOPTIMIZER_FUNCTIONS(SKY_FUNCTION_MEMBER)
} sky_model_libraries;
#undef SKY_FUNCTION_MEMBER

/* Fails with unsupported when one is not installed. They stay loaded. */
bool sky_model_libraries_load(sky_model_libraries *libraries, sky_error *err);
