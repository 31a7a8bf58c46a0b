/* Errors that a file, a script or a client can cause. Our own mistakes are assertions. */
#pragma once
#include "base/str.h"

/* Programs match on these names, so one is never renamed or removed. */
#define SKY_ERRORS(X) \
    X(NONE, "none") \
    X(OUT_OF_MEMORY, "out_of_memory") \
    X(IO, "io_error") \
    X(NOT_FOUND, "not_found") \
    X(INVALID_PATH, "invalid_path") \
    X(INVALID_JSON, "invalid_json") \
    X(INVALID_ENCODING, "invalid_encoding") \
    X(LIMIT_EXCEEDED, "limit_exceeded") \
    X(UNSUPPORTED, "unsupported") \
    X(EXISTS, "exists") \
    X(INVALID_ASSET, "invalid_asset") \
    X(INVALID_TILES, "invalid_tiles") \
    /* Scenes */ \
    X(UNKNOWN_COMPONENT, "unknown_component") \
    X(UNKNOWN_FIELD, "unknown_field") \
    X(INVALID_VALUE, "invalid_value") \
    X(INVALID_HIERARCHY, "invalid_hierarchy") \
    X(INVALID_SCENE, "invalid_scene") \
    X(DUPLICATE_ID, "duplicate_id") \
    X(SCENE_TOO_NEW, "scene_too_new") \
    X(FILE_CHANGED, "file_changed") \
    X(MERGE_CONFLICT, "merge_conflict") \
    X(INVALID_PREFAB, "invalid_prefab") \
    X(NOT_LINKED, "not_linked") \
    X(UNKNOWN_LAYER, "unknown_layer") \
    X(NO_SURFACE, "no_surface") \
    /* Tools */ \
    X(UNKNOWN_TOOL, "unknown_tool") \
    X(INVALID_ARGUMENTS, "invalid_arguments") \
    X(INVALID_ARGUMENT, "invalid_argument") /* the spelling that a few tools have always had */ \
    X(INVALID_STATE, "invalid_state") \
    X(NOT_PLAYING, "not_playing") \
    X(NOT_EDITING, "not_editing") \
    X(STALE_REVISION, "stale_revision") \
    X(NOT_YOUR_EDIT, "not_your_edit") \
    X(BATCH_FAILED, "batch_failed") \
    X(COMPILE_FAILED, "compile_error") \
    X(CANCELLED, "cancelled") \
    X(RENDER_FAILED, "render_failed") \
    X(INVALID_GRAPH, "invalid_graph") \
    X(NO_NATIVE_SOURCES, "no_native_sources") \
    X(NATIVE_NOT_ALLOWED, "native_not_allowed") \
    X(NO_NAVMESH, "no_navmesh") \
    X(NO_EMITTER, "no_emitter") \
    X(NO_ANIMATOR, "no_animator") \
    X(NOT_INTERACTABLE, "not_interactable") \
    X(UNSUPPORTED_CODEC, "unsupported_codec") \
    X(SCENE_NOT_LOADED, "scene_not_loaded") \
    X(INVALID_SEQUENCE, "invalid_sequence") \
    X(MISSING_COMPONENT, "missing_component") \
    /* Saved games */ \
    X(INVALID_SLOT, "invalid_slot") \
    X(SLOT_LIMIT, "slot_limit") \
    X(SAVE_NOT_FOUND, "save_not_found") \
    X(SAVE_CORRUPTED, "save_corrupted") \
    X(SAVE_TOO_NEW, "save_too_new") \
    X(MIGRATION_FAILED, "migration_failed") \
    /* Other servers */ \
    X(NETWORK, "network_error") \
    X(TIMED_OUT, "timed_out") \
    X(UNTRUSTED_SERVER, "untrusted_server") \
    X(NOT_CONFIGURED, "not_configured") \
    X(MODEL_FAILED, "model_failed") \
    /* The debugger */ \
    X(PAUSED_IN_DEBUGGER, "paused_in_debugger") \
    X(NOT_PAUSED, "not_paused") \
    X(TEST_FAILED, "test_failed") \
    X(NO_COMPILER, "no_compiler") \
    X(LOAD_FAILED, "load_failed") \
    X(INVALID_REPLAY, "invalid_replay") \
    X(REPLAY_DIFFERS, "replay_differs") \
    X(UNKNOWN_SCRIPT, "unknown_script") \
    X(UNKNOWN_VARIABLE, "unknown_variable") \
    X(EVAL, "eval_error") \
    /* Running scripts */ \
    X(BUDGET_EXCEEDED, "budget_exceeded") \
    X(TICK_BUDGET_EXCEEDED, "tick_budget_exceeded") \
    X(MEMORY_LIMIT, "memory_limit") \
    X(CALL_DEPTH, "call_depth") \
    X(DIVISION_BY_ZERO, "division_by_zero") \
    X(INDEX_OUT_OF_RANGE, "index_out_of_range") \
    X(TYPE_MISMATCH, "type_mismatch") \
    X(DESTROYED_ENTITY, "destroyed_entity") \
    X(SPAWN_LIMIT, "spawn_limit") \
    X(EVENT_LIMIT, "event_limit") \
    X(TRANSITION_LIMIT, "transition_limit") \
    X(WAIT_LIMIT, "wait_limit") \
    X(UNKNOWN_PROPERTY, "unknown_property") \
    X(UNKNOWN_METHOD, "unknown_method") \
    X(WRONG_ARITY, "wrong_arity") \
    X(READONLY, "readonly") \
    X(NATIVE, "native_error") \
    X(DIALOGUE, "dialogue_error") \
    X(DIALOGUE_LOOP, "dialogue_loop") \
    X(FRAME_NOT_COSMETIC, "frame_not_cosmetic") \
    X(COMPONENT_AS_VALUE, "component_as_value") \
    X(SCRIPT_DISABLED, "script_disabled")

#define SKY_ERROR_CODE(code, name) SKY_ERR_##code,
typedef enum sky_error_code { SKY_ERRORS(SKY_ERROR_CODE) } sky_error_code;
#undef SKY_ERROR_CODE

typedef struct sky_error {
    sky_error_code code;
    uint32_t line, column; /* from 1; 0 when the error has no place in a text */
    char message[512];
    char hint[256]; /* "" when there is none */
} sky_error;

const char *sky_error_name(sky_error_code code);

/* Fills `err`, clearing its place and hint. Text that does not fit is cut between two code points. */
SKY_COLD void sky_error_set(sky_error *err, sky_error_code code, const char *format, ...) SKY_PRINTF(3, 4);
SKY_COLD void sky_error_hint(sky_error *err, const char *format, ...) SKY_PRINTF(2, 3);

/* Puts text in front of the message, to say where the error arose. */
SKY_COLD void sky_error_prefix(sky_error *err, const char *format, ...) SKY_PRINTF(2, 3);

static inline bool sky_failed(void)
{
    return false;
}

/* These are false, for `return sky_fail(...)`. They are macros so that analyzers can see that. */
#define sky_fail(err, ...) (sky_error_set(err, __VA_ARGS__), sky_failed())
#define sky_hint(err, ...) (sky_error_hint(err, __VA_ARGS__), sky_failed())
#define sky_fail_memory(err) sky_fail(err, SKY_ERR_OUT_OF_MEMORY, "out of memory")
