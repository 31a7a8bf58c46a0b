/* A project in a temporary folder, with a server on it: the fixture of every test in this folder. */
#pragma once
#include "support/test.h"

#include "lsp/server.h"

typedef struct editor {
    char *folder;
    sky_project home;
    sky_lsp_server server;
    sky_arena arena;     /* holds every answer */
    sky_lsp_study study; /* of the latest text that was analyzed */
    size_t cursor;       /* in that text */
} editor;

int editor_setup(void **state);
int editor_teardown(void **state);
#define EDITOR_TEST(test) cmocka_unit_test_setup_teardown(test, editor_setup, editor_teardown)

/* Analyzes a text in the project, and forgets all earlier answers. */
sky_analysis *editor_analyze(editor *e, sky_str text);

/* The same for a text with a $ where the cursor is. */
sky_analysis *editor_type(editor *e, const char *marked);

/* A message is written with ' for " and with @ for the URI of the project. */
sky_buf editor_frame(editor *e, const char *message);
void editor_send(editor *e, const char *message);

/* The messages that the server has sent since the last call, as an array. */
const sky_json *editor_receive(editor *e);
