#include "game.h"

#include "systems/systems.h"

static const sky_component_set *all_components(void)
{
    static const sky_component_def *defs[64];
    static sky_component_set set = {defs, 0, sky_systems};
    set.count = 0;
    for (size_t i = 0; i < sky_core_components.count; i++)
        defs[set.count++] = sky_core_components.defs[i];
    SKY_SYSTEMS_EACH(system, &set) {
        for (size_t i = 0; i < (*system)->components.count; i++)
            defs[set.count++] = (*system)->components.defs[i];
    }
    return &set;
}

int game_setup(void **state)
{
    if (bench_setup(state) != 0)
        return -1;
    bench *b = *state;
    b->components = all_components();
    bench_restart(b, NULL);
    return 0;
}

void load_game(bench *b, const char *entities)
{
    sky_buf all = {0};
    sky_buf_printf(&all,
                   "%s%s{'name': 'Camera', 'components': {'transform': {'position': [0, 0, 10]}, "
                   "'camera': {'orthographic': true, 'orthoSize': 5}}}",
                   entities, *entities ? ", " : "");
    load_scene(b, all.data);
    sky_buf_free(&all);
    call_tool(b, "environment_update",
              "{'skyTop': '#000', 'skyHorizon': '#000', 'ground': '#000', 'ambient': 0, 'sunIntensity': 0, "
              "'fogDensity': 0, 'bloomIntensity': 0, 'tonemap': 'none', 'saturation': 1, 'contrast': 1, "
              "'vignette': 0, 'ao': 0, 'sharpen': 0}");
}

void step_game(bench *b, int ticks)
{
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': %d}", ticks);
}

sky_capture take_picture(bench *b)
{
    sky_workspace *workspace = b->workspace;
    const sky_capture_options options = {GAME_WIDTH, GAME_HEIGHT, 1, .sim = workspace->sim,
                                         .scene_camera = true};
    sky_capture picture = {0};
    sky_error err;
    assert_ok(
        sky_capture_draw(&picture, &workspace->viewport, sky_workspace_scene(workspace), &options, &err),
        &err);
    return picture;
}

sky_pixel pixel_at(const sky_capture *picture, float x, float y)
{
    return *sky_image_at(&picture->image, (int)(GAME_WIDTH / 2.0f + x * GAME_PIXELS_PER_METER),
                         (int)(GAME_HEIGHT / 2.0f - y * GAME_PIXELS_PER_METER));
}

sky_rect painted_box(const sky_capture *picture)
{
    enum { BLACK = 24 };
    int left = GAME_WIDTH, top = GAME_HEIGHT, right = -1, bottom = -1;
    for (int i = 0; i < GAME_WIDTH * GAME_HEIGHT; i++) {
        const sky_pixel pixel = picture->image.pixels[i];
        if (pixel.r <= BLACK && pixel.g <= BLACK && pixel.b <= BLACK)
            continue;
        left = SKY_MIN(left, i % GAME_WIDTH);
        right = SKY_MAX(right, i % GAME_WIDTH);
        top = SKY_MIN(top, i / GAME_WIDTH);
        bottom = i / GAME_WIDTH;
    }
    return right < 0 ? (sky_rect){0} : (sky_rect){left, top, right - left + 1, bottom - top + 1};
}

void assert_color(sky_pixel pixel, int red, int green, int blue, int tolerance)
{
    if (abs(pixel.r - red) > tolerance || abs(pixel.g - green) > tolerance || abs(pixel.b - blue) > tolerance)
        fail_msg("the pixel is (%d, %d, %d), not (%d, %d, %d)", pixel.r, pixel.g, pixel.b, red, green, blue);
}
