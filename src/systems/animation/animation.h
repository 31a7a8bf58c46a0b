/* Skeletal animation: animators, attachments and inverse kinematics. */
#pragma once
#include "sim/system.h"

extern const sky_system sky_animation_system;
extern const sky_builtin_group sky_animation_builtins;
extern const struct sky_tool_family sky_animation_tools;
