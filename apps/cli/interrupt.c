#include "interrupt.h"

#include <signal.h>
#include <stdio.h>

static volatile sig_atomic_t ending_signal;

static void note_signal(int number)
{
    ending_signal = number;
}

void cli_catch_interrupts(void)
{
    const struct sigaction once = {.sa_handler = note_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &once, NULL);
    sigaction(SIGTERM, &once, NULL);
}

bool cli_is_interrupted(void)
{
    return ending_signal != 0;
}

void cli_pass_on_interrupt(void)
{
    if (ending_signal && fflush(stdout) == 0)
        raise(ending_signal);
}
