/* Teaching Wander to a model. The prose is in the Markdown files beside this one, which the build embeds, and
 * the rest comes from the tables that the compiler runs on. */
#pragma once
#include "tools/workspace.h"

/* A section of topics.md, whose heading is "## NAME: WORD WORD ...". */
typedef struct sky_article {
    sky_str name;
    sky_str words; /* that also lead to it */
    sky_str text;
} sky_article;

/* Starts at a zero article, and moves to the next. False after the last. */
bool sky_article_next(sky_article *article);

/* The whole language within the text of one result. */
void sky_put_guide(sky_buf *out, const sky_workspace *workspace);

/* Adds to the call's text, and to `entries` in its JSON, all that goes by this name. Fails with not_found. */
bool sky_explain_topic(sky_call *call, sky_str topic, sky_error *err);
