/* What a page is told without asking. The feed compares the workspace with what the page has last heard, so
 * it does not matter who made a change, and a burst of changes is one message. */
#pragma once
#include "editor/feed/outline.h"

/* Zero has told nothing. */
typedef struct sky_feed {
    uint64_t status_hash, selection_hash, history_hash, history_revision;
    uint64_t revision, stirrings, frame; /* when the outline was last compared */
    double outline_due, status_due;
    sky_outline_copy outline;

    /* The journals that crashes have left. Looking for them reads the disk. */
    uint64_t crashes_scene, crashes_stirrings, crashes_hash;
    bool has_crashes;
} sky_feed;

struct sky_editor;
struct sky_page;

/* The first message: all that stays the same while the editor runs. greeting.c */
void sky_feed_greet(struct sky_editor *editor, struct sky_page *page);

void sky_feed_work(struct sky_editor *editor, struct sky_page *page);
void sky_feed_free(sky_feed *feed);
