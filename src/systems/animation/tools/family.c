#include "systems/animation/animation.h"
#include "systems/animation/tools/handlers.h"
#include "tools/picture.h"

#define LAYER_PARAM \
    { \
        "layer", SKY_ARG_INTEGER, "The controller's layer to play it in.", .max = SKY_MOST_ANIM_LAYERS - 1 \
    }
#define BONE_PARAM \
    { \
        "bone", SKY_ARG_STRING, "Its name, or a part of the body such as `rightHand`.", .required = true \
    }

static const sky_tool tools[] = {
    {
        .name = "animation_list",
        .title = "List clips",
        .description = "Lists the clips that an entity or a model can play, with their length and the speed "
                       "at which they travel. "
                       "For an animator it also gives the current state and parameters. With neither, it "
                       "lists the project's .anim files.",
        .category = "animation",
        .flags = SKY_TOOL_UNLISTED,
        .params =
            (const sky_param[]){
                {"entity", SKY_ARG_ENTITY,
                 "An entity with an animator or a mesh with bones, or an ancestor of one."},
                {"model", SKY_ARG_STRING, "A .glb, .gltf or .anim file."},
                {"bones", SKY_ARG_BOOL, "List the bones too."},
                {0},
            },
        .run = sky_tool_animation_list,
    },
    {
        .name = "animator_setup",
        .title = "Set up an animator",
        .description =
            "Writes a controller from an entity's clips, and gives the entity an animator that uses it. "
            "`locomotion` blends "
            "idle, walk and run by how fast the entity moves, and jumps when its character does, all without "
            "a script. "
            "`directional` also blends backward and sideways clips. `clips` makes a state of each clip. "
            "Every clip "
            "outside the blend gets a trigger. The result's `drive` is the Wander that sets each parameter.",
        .category = "animation",
        .flags = SKY_TOOL_EDITS | SKY_TOOL_MUTATES | SKY_TOOL_UNLISTED,
        .params =
            (const sky_param[]){
                SKY_ENTITY_PARAM,
                {"preset", SKY_ARG_STRING, "The kind of controller; by default locomotion.",
                 SKY_CHOICES("locomotion", "clips", "directional")},
                {"clips", SKY_ARG_ANY,
                 "Where names do not tell, roles to clips: idle, walk, run, sprint, back, left, right, "
                 "runBack, runLeft, "
                 "runRight, jump, fall. Or a list of the only clips to use."},
                {"controller", SKY_ARG_OBJECT, "A whole .animctl.json document, in place of a preset."},
                {"path", SKY_ARG_STRING, "The file to write; by default animations/NAME.animctl.json."},
                {"library", SKY_ARG_STRING, "A .anim file or a model to take clips from."},
                {"root_motion", SKY_ARG_BOOL,
                 "The clips move the entity, and a script sets the speed. Otherwise they play in place."},
                {0},
            },
        .run = sky_tool_animator_setup,
    },
    {
        .name = "animator_check",
        .title = "Check a controller",
        .description = "Reads an .animctl.json file or text, and gives its first fault with the line and a "
                       "hint. With an entity, it also "
                       "checks that the clips and the bones of masks exist.",
        .category = "animation",
        .flags = SKY_TOOL_UNLISTED,
        .params =
            (const sky_param[]){
                {"path", SKY_ARG_STRING, "The file."},
                {"source", SKY_ARG_STRING, "Its text, in place of a file."},
                {"entity", SKY_ARG_ENTITY, "Who is to play it."},
                {0},
            },
        .run = sky_tool_animator_check,
    },
    {
        .name = "animator_set",
        .title = "Direct an animator",
        .description = "Sets parameters, fires triggers, or plays a state or a clip, and answers with the "
                       "animator's state. In a play it "
                       "acts at once, and rewinds and replays repeat it. While editing it sets a preview for "
                       "pictures, which is not saved. "
                       "`time`, `preview` and `look_at` edit the component.",
        .category = "animation",
        .flags = SKY_TOOL_EDITS | SKY_TOOL_UNLISTED,
        .params =
            (const sky_param[]){
                SKY_ENTITY_PARAM,
                {"params", SKY_ARG_OBJECT, "Parameters to numbers or bools."},
                {"trigger", SKY_ARG_ANY, "A trigger, or a list of them.", .mostly_text = true},
                {"play", SKY_ARG_STRING, "A state, or else a clip."},
                {"fade", SKY_ARG_NUMBER, "Seconds to fade to it.", .fallback = 0.2, .max = SKY_LONGEST_FADE},
                {"loop", SKY_ARG_BOOL, "Whether it repeats; by default as the state says."},
                LAYER_PARAM,
                {"time", SKY_ARG_NUMBER,
                 "In a play, the seconds that `play` starts at. While editing, the component's `time`.",
                 .max = 600},
                {"preview_time", SKY_ARG_NUMBER,
                 "The moment to show while editing, without changing the scene.", .max = 600},
                {"preview", SKY_ARG_STRING, "The component's `preview`.", .choices = sky_preview_names},
                {"look_at", SKY_ARG_STRING, "The entity for the head to follow, or \"\" for none."},
                {"clear_preview", SKY_ARG_BOOL, "First forget what earlier calls have previewed."},
                {0},
            },
        .run = sky_tool_animator_set,
    },
    {
        .name = "animation_preview",
        .title = "Picture a clip",
        .description = "Draws evenly spaced moments of a clip or a state side by side, in place, with the "
                       "entity's IK and attachments "
                       "and without other meshes. It changes nothing.",
        .category = "animation",
        .flags = SKY_TOOL_UNLISTED,
        .params =
            (const sky_param[]){
                SKY_ENTITY_PARAM,
                {"clip", SKY_ARG_STRING, "A state or a clip; by default what the animator starts with."},
                {"params", SKY_ARG_OBJECT, "Parameters to numbers or bools, for a blend."},
                LAYER_PARAM,
                {"frames", SKY_ARG_INTEGER, "How many moments.", .fallback = 6, .min = 1, .max = 32},
                {"size", SKY_ARG_INTEGER, "The height of each, in pixels.", .fallback = 224, .min = 32,
                 .max = 1024},
                {"yaw", SKY_ARG_NUMBER, "Degrees around the figure, from its front.", .fallback = 60,
                 .min = -360, .max = 360},
                SKY_PICTURE_PARAMS,
                {0},
            },
        .run = sky_tool_animation_preview,
    },
    {
        .name = "animation_retarget",
        .title = "Borrow another rig's clips",
        .description = "Lets an animator play the clips of another model by their names, and tells which "
                       "bones follow which. It sets "
                       "`retargetFrom`, and writes no file.",
        .category = "animation",
        .flags = SKY_TOOL_EDITS | SKY_TOOL_UNLISTED,
        .params =
            (const sky_param[]){
                SKY_ENTITY_PARAM,
                {"from", SKY_ARG_STRING, "A .anim file or a model.", .required = true},
                {"method", SKY_ARG_STRING, "The component's `retarget`.", .choices = sky_retarget_names},
                {0},
            },
        .run = sky_tool_animation_retarget,
    },
    {
        .name = "bone_attach",
        .title = "Hold an entity on a bone",
        .description =
            "Gives an entity, such as a sword or a hat, an `attach` component, and puts it on the bone.",
        .category = "animation",
        .flags = SKY_TOOL_EDITS | SKY_TOOL_UNLISTED,
        .params =
            (const sky_param[]){
                SKY_ENTITY_PARAM,
                BONE_PARAM,
                {"character", SKY_ARG_ENTITY,
                 "Whose bone it is; by default the nearest ancestor with an animator."},
                {"offset", SKY_ARG_VEC3, "Meters along the bone's axes."},
                {"rotation", SKY_ARG_VEC3, "Degrees, relative to the bone."},
                {"follow_scale", SKY_ARG_BOOL, "Take the bone's scale in place of its own."},
                {0},
            },
        .run = sky_tool_bone_attach,
    },
    {
        .name = "bone_ik",
        .title = "Make a limb reach",
        .description = "Bends the two bones above a bone so that it reaches a goal, which gets an `ik` "
                       "component. Without a `target`, a "
                       "new entity is the goal. The result's `gap` is how far the bone stays from it.",
        .category = "animation",
        .flags = SKY_TOOL_EDITS | SKY_TOOL_UNLISTED,
        .params =
            (const sky_param[]){
                SKY_ENTITY_PARAM,
                BONE_PARAM,
                {"target", SKY_ARG_ENTITY, "The goal."},
                {"position", SKY_ARG_VEC3, "Where a new goal is in the world; by default at the bone."},
                {"weight", SKY_ARG_NUMBER, "How much of the way it goes.", .fallback = 1, .max = 1},
                {"pole", SKY_ARG_VEC3, "Which way the elbow or knee points, in the character's space."},
                {"match_rotation", SKY_ARG_BOOL, "The bone takes the goal's rotation too."},
                {0},
            },
        .run = sky_tool_bone_ik,
    },
    {
        .name = "character_ik",
        .title = "Place hands and feet",
        .description = "Sets the `characterIk` of an animator: what its hands reach for, and whether its "
                       "feet follow the ground. It "
                       "fails when the skeleton has no such bones.",
        .category = "animation",
        .flags = SKY_TOOL_EDITS | SKY_TOOL_UNLISTED,
        .params = (const sky_param[]){SKY_ENTITY_PARAM, {0}},
        .fields = &sky_character_ik_def,
        .run = sky_tool_character_ik,
    },
    {
        .name = "character_inspect",
        .title = "Inspect a pose",
        .description = "Gives an animator's state, the parts of a body that its bones were recognized as, "
                       "and where each bone is in the "
                       "world, after IK.",
        .category = "animation",
        .flags = SKY_TOOL_UNLISTED,
        .params = (const sky_param[]){SKY_ENTITY_PARAM, {0}},
        .run = sky_tool_character_inspect,
    },
};

const sky_tool_family sky_animation_tools = {tools, SKY_COUNT(tools)};
