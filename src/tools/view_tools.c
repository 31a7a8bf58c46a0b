/* The editor's view: viewport_pick, camera_set, viewport_quality and viewport_debug_view. */
#include "render/camera.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/looking.h"
#include "tools/pointing.h"
#include "tools/workspace.h"

/* viewport_pick */

static bool viewport_pick(sky_call *call, sky_error *err)
{
    sky_view view;
    sky_ray ray = sky_arg_pixel_ray(call, &view);
    sky_hit hit;
    if (!sky_pick_in_picture(call->workspace, &view, (int)sky_arg_int(call, "width"),
                             (int)sky_arg_int(call, "height"), ray, &hit, err))
        return false;
    sky_json_add(call->json, "entity",
                 hit.entity ? sky_json_uint(call->arena, hit.entity->id) : sky_json_null(call->arena));
    sky_say(call, "%s", hit.entity ? sky_entity_line(call, hit.entity) : "no entity is at that pixel");
    return true;
}

static const sky_param pick_params[] = {
    {"x", SKY_ARG_NUMBER, "Pixels from the left.", .required = true},
    {"y", SKY_ARG_NUMBER, "Pixels from the top.", .required = true},
    SKY_PICTURE_SIZE_PARAMS,
    {0},
};

/* camera_set */

static void describe_camera(sky_call *call, const sky_orbit *camera)
{
    sky_arena *arena = call->arena;
    sky_vec3 eye = sky_orbit_eye(camera);
    sky_say(call, "editor camera at %s toward %s: yaw %s, pitch %s, distance %s, fov %s",
            sky_point_text(arena, eye, 2), sky_point_text(arena, camera->target, 2),
            sky_hundredths(camera->yaw).text, sky_hundredths(camera->pitch).text,
            sky_hundredths(camera->distance).text, sky_hundredths(camera->fov).text);
    sky_json_add(call->json, "eye", sky_json_vec3(arena, eye));
    sky_json_add(call->json, "target", sky_json_vec3(arena, camera->target));
    sky_json_add(call->json, "yaw", sky_json_float(arena, camera->yaw));
    sky_json_add(call->json, "pitch", sky_json_float(arena, camera->pitch));
    sky_json_add(call->json, "distance", sky_json_float(arena, camera->distance));
    sky_json_add(call->json, "fov", sky_json_float(arena, camera->fov));
}

static void apply_angles(const sky_call *call, sky_orbit *camera)
{
    if (sky_arg_given(call, "yaw"))
        camera->yaw = (float)remainder(sky_arg_number(call, "yaw"), 360);
    if (sky_arg_given(call, "pitch"))
        camera->pitch = (float)sky_arg_number(call, "pitch");
}

/* The subject is fitted for the angles that the call ends with. */
static void apply_frame(const sky_call *call, sky_orbit *camera)
{
    const float aspect = (float)SKY_PICTURE_WIDTH / SKY_PICTURE_HEIGHT;
    sky_entity *subject = sky_arg_entity(call, "frame");
    apply_angles(call, camera);
    if (subject || sky_str_is(sky_json_str(sky_arg_json(call, "frame")), "all"))
        sky_orbit_frame(camera, call->scene, subject, aspect);
}

static bool camera_set(sky_call *call, sky_error *err)
{
    sky_orbit camera = call->workspace->viewport.camera;
    if (sky_arg_given(call, "frame"))
        apply_frame(call, &camera);
    if (!sky_aim_orbit(&camera, call->args, err))
        return false;
    apply_angles(call, &camera);
    if (sky_arg_given(call, "distance"))
        camera.distance = (float)sky_arg_number(call, "distance");
    sky_orbit_constrain(&camera);

    call->workspace->viewport.camera = camera;
    describe_camera(call, &camera);
    return true;
}

static const sky_param camera_params[] = {
    {"frame", SKY_ARG_ENTITY, "Fill the picture with this entity and its children, or with \"all\".",
     SKY_CHOICES("all")},
    {"eye", SKY_ARG_VEC3, "Where the camera stands."},
    {"target", SKY_ARG_VEC3, "The point that it looks at and circles."},
    {"yaw", SKY_ARG_NUMBER, "Degrees around the target: 0 stands on its +Z side, 90 on its +X side."},
    {"pitch", SKY_ARG_NUMBER, "Degrees above the target.", .min = -SKY_ORBIT_MAX_PITCH,
     .max = SKY_ORBIT_MAX_PITCH},
    {"distance", SKY_ARG_NUMBER, "Meters from the target.", .min = SKY_ORBIT_MIN_DISTANCE,
     .max = SKY_DRAWING_REACH},
    {0},
};

/* viewport_quality */

static bool viewport_quality(sky_call *call, sky_error *err)
{
    (void)err;
    sky_style *style = &call->workspace->viewport.style;
    if (sky_arg_given(call, "quality"))
        style->quality = (sky_quality)sky_arg_choice(call, "quality");
    sky_say(call, "the live view's quality is %s", sky_quality_names[style->quality]);
    sky_json_add(call->json, "quality", sky_json_text(call->arena, sky_quality_names[style->quality]));
    return true;
}

static const sky_param quality_params[] = {
    {"quality", SKY_ARG_STRING, "Leave it out to ask.", .choices = sky_quality_names},
    {0},
};

/* viewport_debug_view */

static void list_debug_views(sky_call *call)
{
    sky_arena *arena = call->arena;
    sky_json *views = sky_json_add(call->json, "views", sky_json_array(arena));
    for (const sky_debug_view_name *row = sky_debug_view_names; row->name; row++) {
        sky_json *view = sky_json_push(views, sky_json_object(arena));
        sky_json_add(view, "view", sky_json_text(arena, row->name));
        sky_json_add(view, "kind", sky_json_text(arena, row->kind));
        sky_json_add(view, "legend", sky_json_text(arena, row->legend));
        sky_say(call, "%s: %s", row->name, row->legend);
    }
}

static bool viewport_debug_view(sky_call *call, sky_error *err)
{
    sky_debug_view *view = &call->workspace->viewport.style.debug_view;
    if (sky_arg_given(call, "view") &&
        !sky_debug_view_parse(view, sky_arg_string(call, "view"), call->warnings, err))
        return false;

    const sky_debug_view_name *row = &sky_debug_view_names[*view];
    sky_say(call, "the live view shows %s. %s", row->name, row->legend);
    sky_json_add(call->json, "view", sky_json_text(call->arena, row->name));
    sky_json_add(call->json, "legend", sky_json_text(call->arena, row->legend));
    if (sky_arg_bool(call, "list"))
        list_debug_views(call);
    return true;
}

static const sky_param debug_view_params[] = {
    {"view", SKY_ARG_STRING, "Such as final, albedo, normals, depth or wireframe. Leave it out to ask."},
    {"list", SKY_ARG_BOOL, "Also give every view, with what its colors mean."},
    {0},
};

static const sky_tool tools[] = {
    {"viewport_pick", "Find the entity at a pixel",
     "Names the entity that the editor's camera sees at a pixel. Give the width and height of the picture "
     "that the pixel is from. For the point in the world, use raycast with the same arguments.",
     "view", SKY_TOOL_UNLISTED, pick_params, .run = viewport_pick},
    {"camera_set", "Move the editor camera",
     "Moves the editor's camera, which viewport_capture looks through while editing. Arguments apply in "
     "this order: frame, eye and target, yaw, pitch, distance. With none it reports the camera. It changes "
     "nothing in the scene.",
     "view", .params = camera_params, .run = camera_set},
    {"viewport_quality", "Set the live view's quality",
     "Sets or reports the quality of the editor's viewport while it moves or plays; at rest it is full. It "
     "starts as fast, without ambient occlusion or reflections of the scene. viewport_capture has a "
     "`quality` of its own.",
     "view", SKY_TOOL_UNLISTED, quality_params, .run = viewport_quality},
    {"viewport_debug_view", "Set the live view's debug view",
     "Makes the live view that an editor shows draw one aspect of the scene, such as its normals or its "
     "wireframe, and says what the colors mean. For a picture of one, give viewport_capture a `debug_view`.",
     "view", SKY_TOOL_UNLISTED, debug_view_params, .run = viewport_debug_view},
};

const sky_tool_family sky_view_tools = {tools, SKY_COUNT(tools)};
