/* How the operators are spelled, and how tightly each binds. */
#pragma once
#include "wander/kinds.h"

typedef enum sky_precedence {
    SKY_BINDS_LOOSEST,
    SKY_BINDS_OR,
    SKY_BINDS_AND,
    SKY_BINDS_NOT,
    SKY_BINDS_RELATION,
    SKY_BINDS_SUM,
    SKY_BINDS_TERM,
    SKY_BINDS_SIGN,
    SKY_BINDS_TIGHTEST,
} sky_precedence;

typedef struct sky_infix {
    const char *spelling;
    const char *first, *second; /* its tokens */
    sky_operator op;
    sky_precedence precedence;
} sky_infix;

/* Starts with the usual spelling of each sky_operator, in their order, and ends in a row without one. */
extern const sky_infix sky_infixes[];
