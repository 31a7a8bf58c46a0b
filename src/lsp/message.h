/* One JSON-RPC message from the editor, and the methods that act on it. */
#pragma once
#include "lsp/server.h"

typedef enum sky_lsp_code {
    SKY_LSP_PARSE_ERROR = -32700,
    SKY_LSP_INVALID_REQUEST = -32600,
    SKY_LSP_UNKNOWN_METHOD = -32601,
    SKY_LSP_INVALID_PARAMS = -32602,
    SKY_LSP_INTERNAL_ERROR = -32603,
    SKY_LSP_NOT_INITIALIZED = -32002,
} sky_lsp_code;

typedef struct sky_lsp_message {
    sky_lsp_server *server;
    sky_arena arena;
    const sky_json *params;
    sky_lsp_code refusal; /* 0 unless it was refused */
    const char *reason;
} sky_lsp_message;

/* Gives a request's result, where NULL stands for null. */
typedef sky_json *sky_lsp_method(sky_lsp_message *message);

/* Returns NULL. */
sky_json *sky_lsp_refuse(sky_lsp_message *message, sky_lsp_code code, const char *reason);

/* A notification, or with an `id` a request. Nothing is sent when the arena has failed. */
void sky_lsp_send(sky_lsp_server *server, sky_arena *arena, const char *id, const char *method,
                  sky_json *params);

/* lifecycle.c */
sky_lsp_method sky_lsp_initialize, sky_lsp_initialized, sky_lsp_shutdown, sky_lsp_change_folders;

/* sync.c */
sky_lsp_method sky_lsp_did_open, sky_lsp_did_change, sky_lsp_did_close, sky_lsp_files_changed;

/* The open document that the message is about. Refuses the message when there is none. */
sky_lsp_document *sky_lsp_document_of(sky_lsp_message *message);

/* Publishes the diagnostics that have changed because a module has. */
void sky_lsp_refresh(sky_lsp_server *server);
