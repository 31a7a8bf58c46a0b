/* The one way in for the user's word on native code. */
#include "tools/modules/permission.h"

#include "engine/engine.h"

static bool decide(sky_workspace *workspace, int choice, sky_error *err)
{
    switch (choice) {
    case SKY_NATIVE_REVOKE:
        workspace->modules.is_allowed = false;
        return sky_permission_forget(&workspace->project, err);
    case SKY_NATIVE_THIS_ENGINE:
        workspace->modules.is_allowed = true;
        return true;
    case SKY_NATIVE_REMEMBER:
        return sky_permission_remember(&workspace->project, err);
    default:
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "%d is none of the SKY_NATIVE_ choices", choice);
    }
}

const SkyReply *sky_allow_native(SkyEngine *engine, int choice)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    sky_error err;
    if (!decide(engine->workspace, choice, &err))
        return sky_reply_of_error(&err);
    sky_arena arena = {0};
    const SkyReply *reply = sky_reply_of_text(sky_arena_printf(&arena, "native code is %sallowed in %s",
                                                               choice == SKY_NATIVE_REVOKE ? "not " : "",
                                                               engine->workspace->project.root));
    sky_arena_free(&arena);
    return reply;
}

bool sky_prepare_module(sky_workspace *workspace, sky_buf *report, sky_error *err)
{
    bool is_withheld, ok = sky_modules_require(workspace, &is_withheld, err);
    if (is_withheld)
        sky_buf_printf(report, "warning: %s\n  hint: %s\n", err->message, err->hint);
    return ok;
}
