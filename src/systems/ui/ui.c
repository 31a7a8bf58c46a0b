#include "systems/ui/ui.h"

#include "sim/play.h"
#include "systems/ui/internal.h"
#include "systems/ui/sheet.h"
#include "systems/ui/state.h"
#include "wander/library/library.h"

/* NULL for none, and for one that has been hidden or disabled since. */
static const sky_entity *focused_entity(sky_sim *sim)
{
    const sky_ui_state *ui = sky_ui_state_of(sim);
    const sky_entity *entity = ui && ui->focused ? sky_scene_get(sim->scene, ui->focused) : NULL;
    const sky_ui_element *element;
    for (const sky_entity *above = entity; (element = sky_ui_element_of(above)); above = above->parent)
        if (!element->visible || !element->interactable)
            return NULL;
    return sky_ui_element_of(entity) && entity->active ? entity : NULL;
}

bool sky_ui_is_typing(sky_sim *sim)
{
    const sky_entity *entity = focused_entity(sim);
    return entity && sky_ui_element_of(entity)->widget == SKY_UI_INPUT;
}

SKY_BUILTIN(ui_focus)
{
    const sky_entity *entity = args[0].kind == SKY_NONE ? NULL : sky_vm_entity(vm, args[0]);
    if (!entity && args[0].kind != SKY_NONE)
        return false;
    if (entity && !sky_ui_element_of(entity))
        return sky_fail(&vm->error, SKY_ERR_MISSING_COMPONENT,
                        "\"%s\" has no ui component, so it cannot have the focus",
                        sky_string_text(entity->name));
    sky_ui_give_state(sky_sim_of(vm), SKY_UI_FOCUS, entity ? entity->id : 0);
    return true;
}

SKY_BUILTIN(ui_focused)
{
    const sky_entity *entity = focused_entity(sky_sim_of(vm));
    return sky_give(result, entity ? sky_entity_value(entity) : sky_none());
}

static const sky_builtin builtins[] = {
    {"ui_focus",
     ui_focus,
     {{"element", SKY_ENTITY | SKY_NONE}},
     SKY_NONE,
     0,
     "Gives a widget the keyboard and the gamepad, or with none gives them back to the game."},
    {"ui_focused",
     ui_focused,
     {{0}},
     SKY_ENTITY | SKY_NONE,
     SKY_READS_ONLY,
     "The widget that has the focus, or none."},
};

const sky_system sky_ui_system = {
    .name = "ui",
    .components = {(const sky_component_def *const[]){&sky_ui_def}, 1},
    .builtins = &(const sky_builtin_group){"UI", builtins, SKY_COUNT(builtins)},
    .tools = &sky_ui_tools,
    .state_size = sizeof(sky_ui_state),
    .hash = sky_ui_state_hash,
    .take_input = sky_ui_take_input,
    .paint = sky_ui_paint,
};
