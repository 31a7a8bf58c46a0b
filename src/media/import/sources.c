/* The files of a model, which Assimp gets from the engine. */
#include <assimp/cfileio.h>
#include <assimp/postprocess.h>

#include "base/json.h"
#include "base/text.h"
#include "media/import/gltf.h"

enum { GLB_JSON_START = 20 };

typedef struct sky_import_source {
    struct sky_import_source *next;
    const char *name; /* relative to the model's folder */
    sky_str bytes;
    sky_error problem;
} source;

static bool starts_with(sky_str bytes, const char *start)
{
    return sky_str_starts_with(bytes, sky_str_of(start));
}

static const char *last_piece(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const char *last_two_pieces(const char *path)
{
    const char *start = last_piece(path);
    start -= start > path;
    while (start > path && start[-1] != '/')
        start--;
    return start;
}

static source *add_source(sky_importer *im, const char *name)
{
    source *added = sky_import_array(im, source, 1);
    *added = (source){im->sources, sky_import_printf(im, "%s", name)};
    return im->sources = added;
}

static const source *fetch(sky_importer *im, const char *name)
{
    SKY_EACH(known, im->sources)
        if (strcmp(known->name, name) == 0)
            return known;
    const char *model = im->loading->path;
    const char *path = sky_import_printf(im, "%.*s%s", (int)(last_piece(model) - model), model, name);
    source *added = add_source(im, name);
    sky_buf bytes = {0};
    sky_hatch_read(im->hatch, path, &bytes, &added->problem);
    added->bytes = sky_buf_str(&bytes);
    return added;
}

/* With the slashes of Unix, and a URI's %20 spelled out. */
static char *plain_name(sky_importer *im, const char *name)
{
    char *plain = sky_import_printf(im, "%s", name), *out = plain;
    for (const char *c = name; *c; c++) {
        if (*c == '%' && sky_hex_digit(c[1]) > 0 && sky_hex_digit(c[2]) >= 0) {
            *out++ = (char)(16 * sky_hex_digit(c[1]) + sky_hex_digit(c[2]));
            c += 2;
        } else {
            *out++ = *c == '\\' ? '/' : *c;
        }
    }
    *out = '\0';
    return plain;
}

bool sky_import_neighbor(sky_importer *im, const char *name, sky_str *bytes, sky_error *err)
{
    const char *plain = plain_name(im, name);
    const char *guesses[] = {plain, name, last_piece(plain),
                             sky_import_printf(im, "textures/%s", last_piece(plain)), last_two_pieces(plain)};
    for (size_t i = 0; i < SKY_COUNT(guesses); i++) {
        const source *found = fetch(im, guesses[i]);
        *bytes = found->bytes;
        if (found->problem.code == SKY_ERR_NONE)
            return true;
    }
    *err = fetch(im, plain)->problem;
    return false;
}

/* Assimp takes a byte order mark for a part of the first word. Other text stays as it is, in any encoding. */
static sky_str without_mark(sky_importer *im, sky_str bytes)
{
    if (!starts_with(bytes, "\xef\xbb\xbf") && !starts_with(bytes, "\xff\xfe") &&
        !starts_with(bytes, "\xfe\xff"))
        return bytes;
    sky_buf text = {0};
    sky_error unused;
    sky_buf_append(&text, bytes);
    if (text.failed)
        sky_hatch_fail_memory(im->hatch);
    return sky_text_decode(&text, &unused) ? sky_buf_str(&text) : bytes;
}

/* Assimp's files */

typedef struct open_file {
    struct aiFile callbacks;
    sky_str bytes;
    size_t position;
} open_file;

typedef struct file_system {
    struct aiFileIO callbacks;
    sky_importer *im;
    sky_str model;
    sky_error first_problem;
} file_system;

static size_t read_items(struct aiFile *handle, char *out, size_t size, size_t count)
{
    open_file *file = (open_file *)handle;
    count = size > 0 ? SKY_MIN(count, (file->bytes.size - file->position) / size) : 0;
    if (count > 0)
        memcpy(out, file->bytes.data + file->position, count * size);
    file->position += count * size;
    return count;
}

static size_t tell(struct aiFile *handle)
{
    return ((open_file *)handle)->position;
}

static size_t measure(struct aiFile *handle)
{
    return ((open_file *)handle)->bytes.size;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin)
{
    size_t start = origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? tell(handle) : measure(handle);
    if (start + offset > measure(handle))
        return aiReturn_FAILURE;
    ((open_file *)handle)->position = start + offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_source(struct aiFileIO *handle, const char *name, const char *mode)
{
    file_system *system = (file_system *)handle;
    sky_importer *im = system->im;
    sky_str bytes;
    sky_error problem;
    if (*mode != 'r')
        return NULL;
    if (!sky_import_neighbor(im, name, &bytes, &problem)) {
        if (system->first_problem.code == SKY_ERR_NONE)
            system->first_problem = problem;
        return NULL;
    }
    im->has_companion |= bytes.data != system->model.data;
    open_file *file = sky_import_array(im, open_file, 1);
    *file = (open_file){{.ReadProc = read_items, .TellProc = tell, .FileSizeProc = measure, .SeekProc = seek},
                        im->format == SKY_OBJ ? without_mark(im, bytes) : bytes};
    return &file->callbacks;
}

static void close_source(struct aiFileIO *handle, struct aiFile *file)
{
    (void)handle;
    free(file);
}

/* The model's own file */

static bool contains(sky_str bytes, const char *word)
{
    return sky_str_find(bytes, sky_str_of(word), 0) != SKY_NOT_FOUND;
}

/* NULL, or a fault that Assimp would hang on, overlook or put in obscure words. */
static const char *plain_fault(const sky_importer *im, sky_str bytes)
{
    uint32_t header[4] = {0}; /* of a GLB file: "glTF", its version, its length and that of its JSON */
    memcpy(header, bytes.data, SKY_MIN(bytes.size, sizeof header));
    if (sky_str_trim(bytes).size == 0)
        return "it is empty";
    if (starts_with(bytes, "version https://git-lfs"))
        return "it is a Git LFS pointer, which git lfs pull replaces";
    if (starts_with(bytes, "glTF") &&
        (bytes.size < GLB_JSON_START + (size_t)header[3] || bytes.size < header[2]))
        return "it is cut short";
    if (im->format == SKY_PLY && !contains(bytes, "end_header"))
        return "it has no end_header, so it is cut short or not PLY";
    const bool is_text_stl =
        im->format == SKY_STL && starts_with(bytes, "solid") && !memchr(bytes.data, 0, bytes.size);
    return is_text_stl && !contains(bytes, "endsolid") ? "it has no endsolid, so it is cut short" : NULL;
}

/* Assimp only says that none of its readers would have the file. */
static const char *fault_in_gltf(sky_importer *im, sky_str bytes)
{
    sky_arena arena = {0};
    sky_error problem;
    if (!starts_with(bytes, "glTF") && !sky_json_parse(&arena, bytes, &problem))
        return sky_import_printf(im, "line %u: %s", (unsigned)problem.line, problem.message);
    return "it is damaged, or neither glTF 1 nor glTF 2";
}

/* Under a name that makes Assimp choose the right reader. */
static const source *offer_model(sky_importer *im)
{
    const char *name = last_piece(im->loading->path);
    const sky_str bytes = without_mark(im, im->loading->bytes);
    const char *fault = plain_fault(im, bytes);
    if (fault)
        sky_import_fail(im, SKY_ERR_INVALID_ASSET, "%s", fault);
    if (sky_import_is_gltf(im))
        name = sky_import_printf(im, "%s.%s", name, starts_with(bytes, "glTF") ? "glb" : "gltf");
    source *model = add_source(im, plain_name(im, name));
    model->bytes = im->format == SKY_OBJ ? sky_import_plain_obj(im, bytes) : bytes;
    if (sky_import_is_gltf(im))
        model->bytes = sky_gltf_open(im, bytes);
    return model;
}

/* Given a file that neither of its glTF readers knows, Assimp tries those of every other format. */
static bool was_read_as_gltf(const struct aiScene *scene)
{
    const struct aiMetadata *notes = scene->mMetaData;
    for (unsigned i = 0; notes && i < notes->mNumProperties; i++)
        if (strcmp(notes->mKeys[i].data, "SourceAsset_Format") == 0 && notes->mValues[i].mType == AI_AISTRING)
            return strstr(((const struct aiString *)notes->mValues[i].mData)->data, "glTF");
    return false;
}

_Noreturn static void fail_to_read(sky_importer *im, sky_str bytes, sky_error *missing)
{
    sky_str reason = sky_str_trim(sky_str_of(im->assimp.aiGetErrorString()));
    if (missing && sky_import_is_gltf(im)) {
        sky_error_hint(missing, "the files that a model names have to be in the project with it");
        sky_hatch_fail(im->hatch, missing);
    }
    if (sky_str_is(reason, "std::bad_alloc"))
        sky_hatch_fail_memory(im->hatch);
    if (im->scene || starts_with(reason, "No suitable reader"))
        reason = sky_str_of(fault_in_gltf(im, bytes));
    sky_import_fail(im, SKY_ERR_INVALID_ASSET, "%.*s", SKY_STR_ARG(reason));
}

void sky_import_scene(sky_importer *im)
{
    const source *model = offer_model(im);
    file_system system = {{open_source, close_source}, im, model->bytes};
    im->scene = im->assimp.aiImportFileEx(model->name, aiProcess_Triangulate, &system.callbacks);
    sky_error *missing = system.first_problem.code != SKY_ERR_NONE ? &system.first_problem : NULL;
    if (!im->scene || (sky_import_is_gltf(im) && !was_read_as_gltf(im->scene)))
        fail_to_read(im, model->bytes, missing);
    if (missing && !im->has_companion)
        sky_import_flaw(im, "its materials are missing: %s", missing->message);
}
