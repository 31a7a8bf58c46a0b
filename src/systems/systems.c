#include "systems/systems.h"

#include "systems/animation/animation.h"
#include "systems/audio/audio.h"
#include "systems/dialogue/dialogue.h"
#include "systems/flow/flow.h"
#include "systems/navigation/navigation.h"
#include "systems/particles/particles.h"
#include "systems/physics/character/character.h"
#include "systems/physics/physics.h"
#include "systems/saves/saves.h"
#include "systems/screen/screen.h"
#include "systems/sequences/sequences.h"
#include "systems/sprites/sprites.h"
#include "systems/text/text.h"
#include "systems/ui/ui.h"

const sky_system *const sky_systems[] = {
    &sky_text_system,       &sky_character_system, &sky_physics_system,
    &sky_navigation_system, &sky_animation_system, &sky_sequences_system,
    &sky_sprites_system,    &sky_screen_system,    &sky_particles_system,
    &sky_ui_system,         &sky_dialogue_system,  &sky_audio_system,
    &sky_flow_system,       &sky_saves_system,     NULL,
};

static_assert(SKY_COUNT(sky_systems) <= SKY_MAX_SYSTEMS + 1, "a play has a place for each");
