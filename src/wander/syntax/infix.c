#include "wander/syntax/infix.h"

const sky_infix sky_infixes[] = {
    {"+", "+", NULL, SKY_ADD, SKY_BINDS_SUM},
    {"-", "-", NULL, SKY_SUBTRACT, SKY_BINDS_SUM},
    {"*", "*", NULL, SKY_MULTIPLY, SKY_BINDS_TERM},
    {"/", "/", NULL, SKY_DIVIDE, SKY_BINDS_TERM},
    {"%", "%", NULL, SKY_MODULO, SKY_BINDS_TERM},
    {"<", "<", NULL, SKY_LESS, SKY_BINDS_RELATION},
    {"<=", "<=", NULL, SKY_LESS_EQUAL, SKY_BINDS_RELATION},
    {">", ">", NULL, SKY_GREATER, SKY_BINDS_RELATION},
    {">=", ">=", NULL, SKY_GREATER_EQUAL, SKY_BINDS_RELATION},
    {"==", "==", NULL, SKY_EQUAL, SKY_BINDS_RELATION},
    {"!=", "!=", NULL, SKY_NOT_EQUAL, SKY_BINDS_RELATION},
    {"in", "in", NULL, SKY_IN, SKY_BINDS_RELATION},
    {"not in", "not", "in", SKY_NOT_IN, SKY_BINDS_RELATION},
    {"and", "and", NULL, SKY_AND, SKY_BINDS_AND},
    {"or", "or", NULL, SKY_OR, SKY_BINDS_OR},
    {"is not", "is", "not", SKY_NOT_EQUAL, SKY_BINDS_RELATION},
    {"is", "is", NULL, SKY_EQUAL, SKY_BINDS_RELATION},
    {0},
};
