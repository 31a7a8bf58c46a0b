/* Prints the random Wander program of a seed. */
#include <stdio.h>

#include "base/number.h"
#include "support/random_program.h"

int main(int argc, char **argv)
{
    uint64_t seed, layout = 0;
    if (argc < 2 || argc > 3 || !sky_parse_uint64(sky_str_of(argv[1]), &seed) ||
        (argc == 3 && !sky_parse_uint64(sky_str_of(argv[2]), &layout))) {
        fputs("usage: print_program SEED [LAYOUT]\n", stderr);
        return 2;
    }
    sky_buf program = {0};
    random_program(&program, seed, layout);
    bool ok = !program.failed && fputs(program.data, stdout) >= 0;
    sky_buf_free(&program);
    return !ok;
}
