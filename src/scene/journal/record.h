/* A record: how some entities of a scene stand now, as one line of JSON. Private to the journal. */
#pragma once
#include "scene/scene.h"

typedef struct sky_journal_record {
    const sky_scene *scene;
    bool settings; /* it has the name, the seed and the environment too */
    bool exact;    /* see exact.h */
    SKY_ARRAY(const sky_entity *) entities;
    SKY_ARRAY(sky_id) gone;
} sky_journal_record;

/* These are false without memory. An id that the scene lacks is recorded as gone. */
SKY_MUST_CHECK bool sky_record_add_id(sky_journal_record *r, sky_id id);
SKY_MUST_CHECK bool sky_record_add_scene(sky_journal_record *r);

bool sky_record_write(sky_buf *lines, sky_journal_record *r, sky_error *err);
void sky_record_free(sky_journal_record *r);

/* Makes an entity's record say what its links and its membership of a prefab hold, and returns it. */
sky_json *sky_record_keep_ties(sky_arena *scratch, sky_json *json, const sky_entity *entity);
