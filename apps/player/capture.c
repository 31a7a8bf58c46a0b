/* One frame, as a display of an exact rate would show it. No clock has a say, so it is the same every time.
 */
#include <stdio.h>

#include "common/report.h"
#include "player/player.h"

enum { USUAL_DISPLAY_HZ = 60 };

cli_status player_capture(player *p)
{
    const cli_player_options *options = &p->options->player;
    const SkyFrameFormat format = player_quality_format(&p->quality, p->game.width, p->game.height);
    int rate = options->display_hz ? options->display_hz : USUAL_DISPLAY_HZ, frames = 0;
    sky_input_viewport(p->engine, format.width, format.height);
    for (; frames < options->frames && !sky_quit_is_requested(p->engine); frames++) {
        if (frames > 0)
            sky_skip_frame(p->engine);
        sky_update(p->engine, 1.0 / rate);
    }

    const SkyReply *frame = sky_draw_frame(p->engine, &format, NULL);
    cli_status status = frame->failed ? CLI_FAILED : cli_write_png(frame, options->capture);
    if (status == CLI_OK)
        printf("wrote %s (%dx%d, frame %d at %d Hz, renderer %s)\n", options->capture, format.width,
               format.height, frames, rate, frame->text);
    cli_settle(frame);
    return status;
}
