#include "systems/ui/state.h"

#include "systems/ui/sheet.h"
#include "systems/ui/ui.h"

sky_ui_state *sky_ui_state_of(const sky_sim *sim)
{
    return sky_system_state(sim, &sky_ui_system);
}

void sky_ui_note_change(sky_sim *sim, sky_id element, unsigned state)
{
    sky_ui_change *changes = sky_ui_state_of(sim)->changes;
    if (!element)
        return;
    memmove(changes, changes + 1, (SKY_UI_RECENT_CHANGES - 1) * sizeof *changes);
    changes[SKY_UI_RECENT_CHANGES - 1] = (sky_ui_change){element, sky_sim_clock(sim).frame, state};
}

void sky_ui_put_caret(sky_sim *sim, size_t place)
{
    sky_ui_state *ui = sky_ui_state_of(sim);
    ui->caret = place;
    ui->caret_frame = sky_sim_clock(sim).frame;
}

void sky_ui_give_state(sky_sim *sim, unsigned state, sky_id element)
{
    sky_ui_state *ui = sky_ui_state_of(sim);
    sky_id *holder = state == SKY_UI_HOVER     ? &ui->hovered
                     : state == SKY_UI_PRESSED ? &ui->pressed
                                               : &ui->focused;
    if (*holder == element)
        return;
    sky_ui_note_change(sim, *holder, state);
    sky_ui_note_change(sim, element, state);
    *holder = element;
    if (state == SKY_UI_PRESSED)
        ui->grip = 0;
    if (state == SKY_UI_FOCUS) {
        const sky_ui_element *focused = sky_ui_element_of(sky_scene_get(sky_sim_scene(sim), element));
        sky_ui_put_caret(sim, focused ? sky_string_str(focused->text).size : 0);
    }
}

void sky_ui_state_hash(const void *state, sky_hasher *hasher)
{
    const sky_ui_state *ui = state;
    if (!ui->hovered && !ui->pressed && !ui->focused && !ui->spent_key)
        return;
    sky_hash_uint(hasher, ui->hovered);
    sky_hash_uint(hasher, ui->pressed);
    sky_hash_uint(hasher, ui->focused);
    sky_hash_uint(hasher, ui->caret);
    sky_hash_number(hasher, ui->grip);
    sky_hash_uint(hasher, ui->spent_key);
}
