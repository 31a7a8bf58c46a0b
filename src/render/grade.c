#include "render/grade.h"

#include "render/tint.h"

sky_vec3 sky_white_balance(const sky_environment *environment)
{
    const float warmth = environment->temperature, magenta = environment->tint;
    const sky_vec3 gain = {exp2f(0.45f * warmth), exp2f(-0.45f * magenta), exp2f(-0.65f * warmth)};
    return sky_vec3_div(gain, sky_luminance(gain));
}

// clang-format off
static const sky_look looks[] = {
    [SKY_LOOK_NONE]        = {1,     0,     {0, 0, 0},              {1, 1, 1}},
    [SKY_LOOK_WARM]        = {1.05f, 0.1f,  {0.01f, 0, 0},          {1, 0.98f, 0.92f},     {0.03f, 0.01f, -0.02f},  {0.05f, 0.015f, -0.04f}},
    [SKY_LOOK_COOL]        = {0.95f, 0.1f,  {0, 0.005f, 0.02f},     {0.94f, 0.98f, 1},     {-0.02f, 0, 0.04f},      {-0.03f, 0.005f, 0.04f}},
    [SKY_LOOK_TEAL_ORANGE] = {1.05f, 0.3f,  {0, 0.02f, 0.03f},      {1, 0.98f, 0.94f},     {-0.06f, 0.025f, 0.05f}, {0.09f, 0.01f, -0.08f}},
    [SKY_LOOK_GOLDEN_HOUR] = {1.1f,  0.15f, {0.03f, 0.01f, 0.02f},  {1, 0.94f, 0.8f},      {0.04f, 0, -0.01f},      {0.11f, 0.04f, -0.08f}},
    [SKY_LOOK_BLEACH]      = {0.45f, 0.65f, {0, 0, 0},              {1, 1, 0.98f},         {-0.01f, 0, 0.005f},     {0.02f, 0.02f, 0.015f}},
    [SKY_LOOK_NOIR]        = {0,     0.8f,  {0, 0, 0},              {1, 1, 1}},
    [SKY_LOOK_VIVID]       = {1.35f, 0.3f,  {0, 0, 0},              {1, 1, 1}},
    [SKY_LOOK_MOONLIGHT]   = {0.45f, 0.2f,  {0, 0.01f, 0.04f},      {0.7f, 0.8f, 0.97f},   {-0.03f, -0.01f, 0.03f}, {-0.04f, -0.02f, 0}},
    [SKY_LOOK_VINTAGE]     = {0.7f,  -0.1f, {0.09f, 0.07f, 0.08f},  {0.97f, 0.93f, 0.82f}, {0, 0.01f, 0},           {0.04f, 0.02f, -0.02f}},
};
// clang-format on

const sky_look *sky_look_of(const sky_environment *environment)
{
    assert((size_t)environment->look < SKY_COUNT(looks));
    return &looks[environment->look];
}
