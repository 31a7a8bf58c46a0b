/* What the editor's files have in common. */
#pragma once
#include "editor/editor.h"
#include "editor/feed/feed.h"
#include "editor/gizmo/hand.h"
#include "editor/live_view.h"
#include "editor/timeline.h"
#include "lsp/server.h"

typedef struct sky_page {
    struct sky_page *next;
    sky_channel *channel;
    sky_feed feed;
    sky_live_view view;
    sky_lsp_server language;
} sky_page;

/* A drag of a handle or a slider, from its first preview until it is committed or cancelled. */
typedef struct sky_gesture {
    const sky_page *page; /* NULL when there is none */
    double last_heard;
    bool has_handle;
    sky_hand hand;
} sky_gesture;

typedef struct sky_weaving {
    struct sky_weave *weave;
    sky_id entity;
    uint64_t name_hash;
} sky_weaving;

struct sky_editor {
    sky_workspace *workspace;
    const sky_mcp_hub *agents; /* during sky_editor_work; or NULL */
    sky_web_server *server;
    sky_page *pages;
    sky_gesture gesture;
    sky_timeline timeline;
    SKY_ARRAY(sky_weaving) weavings; /* those that are over stay, for pages that come later */
    uint64_t scene_serial;           /* of the scene that the camera was last aimed at */
    double wake_at;
    bool is_over;
};

/* Asks for another sky_editor_work by then. */
static inline void sky_editor_wake_by(sky_editor *editor, double real_time)
{
    editor->wake_at = fmin(editor->wake_at, real_time);
}

/* Starts a message that is no answer: {type}. */
sky_json *sky_news(sky_arena *arena, const char *type);

/* Sends a message that was built in `arena`. If memory ran out, it hangs up, and the page starts anew. */
void sky_page_send(sky_page *page, const sky_json *message, const sky_arena *arena);
