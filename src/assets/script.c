#include "assets/script.h"

#include "assets/catalog.h"

/* Room for the longest source in UTF-16. The compiler holds the text to its own limit. */
enum { MAX_FILE_SIZE = (1 << 20) + 2 };

static bool check_ending(sky_str path, sky_error *err)
{
    if (sky_asset_type_of(path) == SKY_ASSET_SCRIPT)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_PATH, "\"%.*s\" is not the path of a Wander file", SKY_STR_ARG(path));
    return sky_hint(err, "it ends in .wander, as in \"scripts/door.wander\"");
}

bool sky_script_check_path(const sky_project *project, sky_str path, sky_error *err)
{
    sky_file_status unused;
    return (!project || sky_project_status(project, path, &unused, err)) && check_ending(path, err);
}

bool sky_script_read(const sky_project *project, sky_str path, sky_buf *text, sky_error *err)
{
    if (!project)
        return sky_fail(err, SKY_ERR_NOT_FOUND, "there is no project to find %.*s in", SKY_STR_ARG(path));
    return check_ending(path, err) && sky_project_read_text(project, path, MAX_FILE_SIZE, text, err);
}
