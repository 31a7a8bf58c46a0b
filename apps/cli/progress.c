#include "progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "common/now.h"

#define ERASE_TO_END "\033[K"
#define REDRAW_SECONDS 0.1

enum { DEFAULT_COLUMNS = 80, LONGEST_WAIT = 100 * 3600 - 1 };

cli_progress cli_progress_start(bool wanted, uint64_t done)
{
    const char *terminal = getenv("TERM");
    bool can_show = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    return (cli_progress){wanted && can_show, done, cli_now()};
}

static int terminal_columns(void)
{
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : DEFAULT_COLUMNS;
}

static void estimate(const cli_progress *bar, uint64_t done, uint64_t total, char *text, size_t size)
{
    double rate = (double)(done - bar->first) / (bar->drawn - bar->start);
    double left = (double)(total - done) / rate;
    int seconds = left < LONGEST_WAIT ? (int)left + 1 : LONGEST_WAIT;
    snprintf(text, size, ", %.*f/s, %d:%02d:%02d left", rate < 10, rate, seconds / 3600, seconds / 60 % 60,
             seconds % 60);
}

void cli_progress_draw(cli_progress *bar, uint64_t done, uint64_t total, const char *note)
{
    static const char full[] = "########################";
    const int width = sizeof full - 1;
    if (!bar->is_shown || cli_now() - bar->drawn < REDRAW_SECONDS)
        return;
    bar->drawn = cli_now();

    char line[200], outlook[64] = "";
    if (done > bar->first)
        estimate(bar, done, total, outlook, sizeof outlook);
    int filled = (int)(width * (double)done / (double)total);
    snprintf(line, sizeof line, "[%-*.*s] %" PRIu64 "/%" PRIu64 "%s%s", width, filled, full, done, total,
             note, outlook);
    /* A line that wraps could not be drawn over. */
    fprintf(stderr, "\r%.*s" ERASE_TO_END, terminal_columns() - 1, line);
}

void cli_progress_erase(const cli_progress *bar)
{
    if (bar->is_shown)
        fputs("\r" ERASE_TO_END, stderr);
}
