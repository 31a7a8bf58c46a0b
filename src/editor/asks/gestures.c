/* Drags of a gizmo's handle or of a control in a panel. Each is one entry in the history. */
#include "base/real_time.h"
#include "editor/asks/ask.h"
#include "tools/pointing.h"
#include "tools/preview.h"

/* A page says each second that it is still there. */
#define LONGEST_SILENCE 5.0

static void go_on(sky_ask *ask)
{
    ask->editor->gesture.page = ask->page;
    ask->page->view.moved_at = sky_real_time();
}

static void end(sky_editor *editor)
{
    sky_hand_free(&editor->gesture.hand);
    editor->gesture = (sky_gesture){0};
    sky_editor_wake_by(editor, 0); /* other pages may have been waiting */
}

bool sky_ask_preview(sky_ask *ask, sky_error *err)
{
    (void)err;
    go_on(ask);
    ask->tool = sky_preview_show(ask->workspace, sky_ask_text(ask, "tool"), sky_json_get(ask->params, "args"),
                                 SKY_USER);
    return true;
}

bool sky_ask_grab(sky_ask *ask, sky_error *err)
{
    sky_gesture *gesture = &ask->editor->gesture;
    size_t handle;
    if (!sky_ask_choice(ask, "handle", sky_handle_names, &handle, err) ||
        !sky_workspace_check_not_held(ask->workspace, err) || !sky_preview_commit(ask->workspace, err))
        return false;
    const sky_entity_list entities = sky_topmost_selected(ask->workspace, ask->arena);
    const sky_sight sight = sky_live_view_sight(&ask->page->view, ask->workspace);
    sky_gizmo gizmo;
    if (!sky_gizmo_place(&gizmo, ask->page->view.gizmo, &sight, entities) ||
        sky_gizmo_shape(&gizmo, (sky_handle)handle).count == 0)
        return sky_fail(err, SKY_ERR_NOT_FOUND, "that handle is no longer there");
    gesture->has_handle =
        sky_hand_take(&gesture->hand, &gizmo, (sky_handle)handle, sky_ask_spot(ask), entities);
    go_on(ask);
    return gesture->has_handle || sky_fail_memory(err);
}

bool sky_ask_pull(sky_ask *ask, sky_error *err)
{
    sky_hand *hand = &ask->editor->gesture.hand;
    if (!ask->editor->gesture.has_handle)
        return sky_fail(err, SKY_ERR_CANCELLED, "the drag is over");
    go_on(ask);
    ask->tool = sky_hand_pull(hand, ask->workspace, sky_ask_spot(ask), sky_ask_flag(ask, "snaps"), SKY_USER);
    if (ask->tool.is_error)
        return true;
    ask->tool.json = NULL;
    sky_json_add(ask->result, "shift", sky_json_vec3(ask->arena, hand->shift));
    sky_json_add(ask->result, "degrees", sky_json_float(ask->arena, hand->degrees));
    sky_json_add(ask->result, "factor", sky_json_float(ask->arena, hand->factor));
    return true;
}

bool sky_ask_commit(sky_ask *ask, sky_error *err)
{
    if (!ask->editor->gesture.page) {
        sky_error_set(err, SKY_ERR_CANCELLED, "the drag was taken back, because the page had fallen silent");
        return sky_hint(err, "try again");
    }
    end(ask->editor);
    return sky_preview_commit(ask->workspace, err);
}

void sky_gesture_cancel(sky_editor *editor)
{
    sky_gesture *gesture = &editor->gesture;
    if (gesture->has_handle && sky_workspace_is_playing(editor->workspace)) {
        sky_result ignored = sky_hand_restore(&gesture->hand, editor->workspace, SKY_USER);
        sky_result_free(&ignored);
    }
    sky_preview_cancel(editor->workspace);
    end(editor);
}

bool sky_ask_cancel(sky_ask *ask, sky_error *err)
{
    (void)err;
    sky_gesture_cancel(ask->editor);
    return true;
}

void sky_gesture_watch(sky_editor *editor)
{
    if (!editor->gesture.page)
        return;
    const double deadline = editor->gesture.last_heard + LONGEST_SILENCE;
    if (sky_real_time() >= deadline)
        sky_gesture_cancel(editor);
    else
        sky_editor_wake_by(editor, deadline);
}
