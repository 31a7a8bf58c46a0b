/* animation_preview: the moments of a clip or a state, side by side. It works on a copy of the scene. */
#include "systems/animation/attach.h"
#include "systems/animation/tools/handlers.h"
#include "tools/looking.h"
#include "tools/picture.h"

#define ASPECT 0.75f
#define ROOM 1.15f /* for limbs that leave the bounds of the first pose */

enum { MOST_COLUMNS = 8 };

typedef struct strip {
    sky_call *call;
    sky_scene *scene;
    sky_entity *figure;
    sky_clip_preview preview;
    double seconds;
    bool loops;
    sky_image image;
} strip;

static bool belongs_to(const sky_scene *scene, const sky_entity *entity, const sky_entity *figure)
{
    for (; entity && entity != figure; entity = entity->parent) {
        const sky_attach *attach = sky_entity_component(entity, &sky_attach_def);
        sky_error unused;
        if (attach && sky_linked_animator(scene, entity, &attach->character, &unused) == figure)
            return true;
    }
    return entity;
}

/* The copy's own name keeps its preview apart from the editor's. */
static bool set_stage(strip *s, sky_error *err)
{
    SKY_SCENE_EACH(entity, s->scene) {
        if (!belongs_to(s->scene, entity, s->figure) &&
            !sky_entity_remove_component(s->scene, entity, &sky_mesh_def, err))
            return false;
    }
    sky_animator *animator = sky_entity_edit_component(s->scene, s->figure, &sky_animator_def, err);
    if (!animator)
        return false;
    animator->in_place = true;
    animator->preview = SKY_PREVIEW_POSE;
    return sky_scene_set_name(s->scene, sky_str_of("\nanimation_preview"), err);
}

static bool measure(strip *s, sky_error *err)
{
    sky_showing showing;
    const bool ok = sky_showing_open_preview(&showing, s->scene, s->figure, &s->preview, err);
    if (ok) {
        const sky_deck *deck = &showing.player->decks[s->preview.play ? s->preview.layer : 0];
        const sky_anim_take *take = sky_deck_top(deck);
        sky_medley medley;
        sky_medley_of(&showing.rig, showing.player, take->state, 0, &medley);
        s->seconds = medley.seconds / (take->state->speed != 0 ? fabsf(take->state->speed) : 1);
        s->loops = sky_take_loops(&showing.rig, showing.player, take);
        sky_json_add(s->call->json, "clip", sky_json_text(s->call->arena, sky_deck_name(&showing.rig, deck)));
        sky_json_add(s->call->json, "duration", sky_json_float(s->call->arena, (float)s->seconds));
    }
    sky_showing_close(&showing);
    return ok;
}

static bool strike_pose(strip *s, float seconds, sky_error *err)
{
    s->preview.time = seconds;
    if (!sky_preview_keep(s->scene, s->figure, &s->preview))
        return sky_fail_memory(err);
    const sky_entity_list held = sky_scene_with_component(s->scene, &sky_attach_def);
    for (size_t i = 0; i < held.count; i++) {
        sky_transform place, *transform;
        if (sky_attachment_place(NULL, s->scene, held.items[i], &place, err) &&
            (transform = sky_entity_edit_transform(s->scene, held.items[i], err)))
            *transform = place;
    }
    return true;
}

static bool draw(strip *s, const sky_capture_options *options, int frame, sky_error *err)
{
    sky_capture capture = {0};
    if (!sky_capture_draw(&capture, &s->call->workspace->viewport, s->scene, options, err))
        return false;
    const int left = frame % MOST_COLUMNS * options->width, top = frame / MOST_COLUMNS * options->height;
    for (int y = 0; y < options->height; y++)
        memcpy(sky_image_at(&s->image, left, top + y), sky_image_at(&capture.image, 0, y),
               (size_t)options->width * sizeof(sky_pixel));
    sky_capture_free(&capture);
    return true;
}

static bool film(strip *s, sky_error *err)
{
    sky_call *call = s->call;
    const int frames = (int)sky_arg_int(call, "frames"), height = (int)sky_arg_int(call, "size");
    const float facing = sky_yaw_toward(sky_vec3_negate(sky_entity_world(s->figure)->z));
    sky_orbit orbit = {.yaw = facing + 180 + (float)sky_arg_number(call, "yaw"), .pitch = 8, .fov = 25};
    const sky_capture_options options = {(int)((float)height * ASPECT), height,
                                         SKY_PICTURE_SAMPLES,           .orbit = &orbit,
                                         .skips_visible = true,         .warnings = call->warnings};
    if (!strike_pose(s, 0, err) || !sky_image_create(&s->image, options.width * SKY_MIN(frames, MOST_COLUMNS),
                                                     height * ((frames - 1) / MOST_COLUMNS + 1), err))
        return false;
    sky_orbit_frame(&orbit, s->scene, s->figure, ASPECT);
    orbit.distance *= ROOM;
    sky_json *times = sky_json_add(call->json, "times", sky_json_array(call->arena));
    const double step = s->seconds / SKY_MAX(frames - !s->loops, 1);
    for (int frame = 0; frame < frames; frame++) {
        sky_json_push(times, sky_json_float(call->arena, (float)(step * frame)));
        if (!strike_pose(s, (float)(step * frame), err) || !draw(s, &options, frame, err))
            return false;
    }
    sky_say(call, "%s, %s s apart", sky_counted(call, (uint64_t)frames, "frame", "frames"),
            sky_hundredths(step).text);
    return sky_deliver_picture(call, &s->image, err);
}

bool sky_tool_animation_preview(sky_call *call, sky_error *err)
{
    const sky_entity *entity = sky_animator_within(sky_arg_entity(call, "entity"), err);
    if (!entity || !sky_check_save_path(call, err))
        return false;
    strip s = {call, sky_scene_clone(call->scene)};
    if (!s.scene)
        return sky_fail_memory(err);
    s.figure = sky_scene_get(s.scene, entity->id);
    s.preview = (sky_clip_preview){
        sky_arg_given(call, "params") ? sky_json_copy(call->arena, sky_arg_json(call, "params")) : NULL,
        sky_arg_given(call, "clip") ? sky_arg_string(call, "clip").data : NULL,
        (int32_t)sky_arg_int(call, "layer")};
    const bool ok = set_stage(&s, err) && measure(&s, err) && film(&s, err);
    sky_image_free(&s.image);
    sky_scene_destroy(s.scene);
    return ok;
}
