#include "systems/particles/presets.h"

static const char fire[] =
    "{'look': 'flame', 'rate': 70, 'lifetime': 0.8, 'shape': 'disc', 'shapeSize': [0.5, 0, 0.5], "
    "'speed': 0.7, 'spread': 8, 'gravity': -2.2, 'drag': 1, 'wind': 0.15, 'turbulence': 0.45, "
    "'turbulenceScale': 0.4, 'sizeStart': 0.65, 'sizeEnd': 0.2, 'colorStart': '#ffa63d', 'colorEnd': "
    "'#e6400500', 'intensity': 2.6, 'light': 5}";
static const char smoke[] =
    "{'look': 'smoke', 'rate': 14, 'lifetime': 4, 'shape': 'disc', 'shapeSize': [0.4, 0, 0.4], "
    "'speed': 0.9, 'spread': 10, 'gravity': -0.35, 'wind': 0.3, 'turbulence': 0.3, 'sizeStart': 0.6, "
    "'sizeEnd': 2.4, 'colorStart': '#5a5754a0', 'colorEnd': '#8c8c8c00', 'spin': 25}";
static const char steam[] =
    "{'look': 'smoke', 'rate': 24, 'lifetime': 1.8, 'speed': 1.8, 'spread': 9, 'gravity': -0.4, "
    "'drag': 1, 'wind': 0.3, 'turbulence': 0.35, 'turbulenceScale': 0.5, 'sizeStart': 0.2, 'sizeEnd':"
    " 1.3, 'colorStart': '#ffffff80', 'colorEnd': '#ffffff00', 'spin': 50}";
static const char sparks[] =
    "{'look': 'spark', 'rate': 90, 'lifetime': 1.1, 'lifetimeJitter': 0.5, 'speed': 4.5, "
    "'speedJitter': 0.5, 'spread': 40, 'gravity': 9.8, 'wind': 0.2, 'turbulence': 0, 'sizeStart': "
    "0.04, 'sizeEnd': 0.02, 'colorStart': '#ffd98a', 'colorEnd': '#ff4a1000', 'intensity': 8, "
    "'stretch': 0.035, 'collide': true, 'bounce': 0.35, 'light': 1.5, 'lightRange': 5}";
static const char embers[] =
    "{'look': 'spark', 'rate': 9, 'lifetime': 2.2, 'lifetimeJitter': 0.5, 'shape': 'disc', "
    "'shapeSize': [0.5, 0, 0.5], 'speed': 1.2, 'spread': 25, 'gravity': -0.6, 'wind': 0.35, "
    "'turbulence': 0.8, 'turbulenceScale': 0.5, 'sizeStart': 0.04, 'sizeEnd': 0.02, 'colorStart': "
    "'#ffb04a', 'colorEnd': '#ff300800', 'intensity': 9, 'stretch': 0.03}";
static const char rain[] =
    "{'look': 'rain', 'rate': 1800, 'maxParticles': 6000, 'lifetime': 1.3, 'lifetimeJitter': 0, "
    "'shape': 'box', 'shapeSize': [24, 0.5, 24], 'direction': [0, -1, 0], 'speed': 12, 'speedJitter':"
    " 0.15, 'spread': 1, 'gravity': 4, 'turbulence': 0, 'sizeStart': 0.014, 'sizeEnd': 0.014, "
    "'colorStart': '#c8d8f0b0', 'colorEnd': '#c8d8f090', 'stretch': 0.035, 'collide': true, 'splash':"
    " 2}";
static const char snow[] =
    "{'look': 'snow', 'rate': 350, 'maxParticles': 6000, 'lifetime': 12, 'lifetimeJitter': 0.1, "
    "'shape': 'box', 'shapeSize': [24, 0.5, 24], 'direction': [0, -1, 0], 'speed': 1.1, 'spread': 20,"
    " 'gravity': 0.55, 'wind': 0.2, 'turbulence': 0.5, 'turbulenceScale': 1.5, 'sizeStart': 0.06, "
    "'sizeEnd': 0.06, 'sizeJitter': 0.5, 'colorStart': '#ffffff', 'colorEnd': '#ffffffc0', 'collide':"
    " true}";
static const char dust[] =
    "{'look': 'snow', 'rate': 40, 'lifetime': 7, 'shape': 'box', 'shapeSize': [6, 3, 6], 'speed': "
    "0.06, 'spread': 180, 'wind': 0.03, 'turbulence': 0.12, 'sizeStart': 0.03, 'sizeEnd': 0.03, "
    "'sizeJitter': 0.6, 'colorStart': '#fff0d2c0', 'colorEnd': '#fff0d200'}";
static const char mist[] =
    "{'look': 'mist', 'rate': 4, 'lifetime': 10, 'shape': 'box', 'shapeSize': [12, 0.4, 12], 'speed':"
    " 0.1, 'spread': 180, 'wind': 0.08, 'turbulence': 0.1, 'turbulenceScale': 4, 'sizeStart': 4, "
    "'sizeEnd': 6, 'colorStart': '#dfe6ee48', 'colorEnd': '#dfe6ee00', 'spin': 5, 'collide': true, "
    "'bounce': 0.1, 'softness': 0.7}";
static const char fireflies[] =
    "{'rate': 10, 'lifetime': 5, 'shape': 'box', 'shapeSize': [6, 2, 6], 'speed': 0.2, 'spread': 180,"
    " 'wind': 0, 'turbulence': 0.5, 'sizeStart': 0.14, 'sizeEnd': 0.08, 'colorStart': '#d8ff6a', "
    "'colorEnd': '#7ae02800', 'intensity': 6}";
static const char magic[] =
    "{'rate': 110, 'lifetime': 1.4, 'shape': 'sphere', 'shapeSize': 0.7, 'speed': 0.5, 'spread': 180,"
    " 'gravity': -0.8, 'wind': 0, 'turbulence': 0.9, 'turbulenceScale': 0.5, 'sizeStart': 0.2, "
    "'sizeEnd': 0.03, 'sizeJitter': 0.6, 'colorStart': '#6ad2ff', 'colorEnd': '#b040ff00', "
    "'intensity': 4, 'light': 3, 'lightColor': '#7f9cff'}";
static const char fountain[] =
    "{'look': 'rain', 'rate': 420, 'maxParticles': 2000, 'lifetime': 1.6, 'shape': 'cone', "
    "'shapeSize': [0.1, 0, 0.1], 'speed': 6, 'speedJitter': 0.1, 'spread': 11, 'gravity': 9.8, "
    "'drag': 0.1, 'turbulence': 0, 'sizeStart': 0.05, 'sizeEnd': 0.07, 'colorStart': '#e6f4ffd0', "
    "'colorEnd': '#b4dcff70', 'stretch': 0.03, 'collide': true, 'splash': 1}";
static const char blast[] =
    "{'look': 'flame', 'burst': 50, 'lifetime': 0.7, 'shape': 'sphere', 'shapeSize': 0.6, 'speed': 6,"
    " 'speedJitter': 0.7, 'drag': 5, 'gravity': -3, 'sizeStart': 1.3, 'sizeEnd': 2.4, 'colorStart': "
    "'#ffb452', 'colorEnd': '#d2400000', 'intensity': 4, 'light': 40, 'lightRange': 16, 'rate': 0, "
    "'prewarm': false, 'spread': 180, 'wind': 0.2}";
static const char shrapnel[] =
    "{'look': 'spark', 'burst': 90, 'lifetime': 1.1, 'lifetimeJitter': 0.5, 'speed': 12, "
    "'speedJitter': 0.6, 'gravity': 9.8, 'drag': 1.2, 'turbulence': 0, 'sizeStart': 0.06, 'sizeEnd': "
    "0.02, 'colorStart': '#ffe0a0', 'colorEnd': '#ff401000', 'intensity': 8, 'stretch': 0.04, 'rate':"
    " 0, 'prewarm': false, 'spread': 180, 'wind': 0.2}";
static const char soot[] =
    "{'look': 'smoke', 'burst': 26, 'lifetime': 2.8, 'shape': 'sphere', 'shapeSize': 1, 'speed': 4, "
    "'speedJitter': 0.6, 'drag': 2.5, 'gravity': -1.8, 'sizeStart': 1.5, 'sizeEnd': 3.6, "
    "'colorStart': '#322e2bd0', 'colorEnd': '#5a5a5a00', 'spin': 30, 'rate': 0, 'prewarm': false, "
    "'spread': 180, 'wind': 0.2}";
static const char sea[] =
    "{'mesh': 'plane', 'shading': 'water', 'color': '#0f4a66', 'roughness': 0.06, 'castShadows': false}";

const char *const sky_effect_names[] = {
    "fire", "smoke",     "steam", "sparks",   "embers",   "rain",      "snow",  "dust",
    "mist", "fireflies", "magic", "fountain", "campfire", "explosion", "ocean", NULL,
};

const sky_effect sky_effects[] = {
    {{{NULL, fire, 0.15f}}},
    {{{NULL, smoke}}},
    {{{NULL, steam}}},
    {{{NULL, sparks}}},
    {{{NULL, embers}}},
    {{{NULL, rain, 11}}},
    {{{NULL, snow, 10}}},
    {{{NULL, dust, 1.5f}}},
    {{{NULL, mist, 0.5f}}},
    {{{NULL, fireflies, 1.2f}}},
    {{{NULL, magic}}},
    {{{NULL, fountain}}},
    {{{NULL, fire, 0.15f}, {"Smoke", smoke, 0.9f}, {"Embers", embers, 0.2f}}},
    {{{NULL, blast}, {"Sparks", shrapnel}, {"Smoke", soot}}},
    {{{NULL, sea}}, .water = 400},
};

_Static_assert(SKY_COUNT(sky_effect_names) == SKY_COUNT(sky_effects) + 1, "each has a name");
