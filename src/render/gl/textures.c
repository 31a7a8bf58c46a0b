#include "render/gl/textures.h"

typedef struct sky_gl_texture {
    uint64_t key, revision, last_picture;
    bool is_passing;
    GLuint name;
} copy;

void sky_gl_textures_begin_picture(sky_gl_textures *textures)
{
    textures->picture++;
    size_t kept = 0;
    for (size_t i = 0; i < textures->all.count; i++) {
        copy *c = textures->all.items[i];
        if (!c->is_passing && textures->picture - c->last_picture < SKY_GL_IDLE_PICTURES) {
            textures->all.items[kept++] = c;
            continue;
        }
        glDeleteTextures(1, &c->name);
        sky_index_remove(&textures->by_key, c->key);
        free(c);
    }
    textures->all.count = kept;
}

/* NULL without memory, and then the edges of what is see-through are a little off. */
static uint8_t *premultiply(const sky_texture *texture)
{
    const size_t size = (size_t)texture->width * (size_t)texture->height * 4;
    const uint8_t *from = texture->texels;
    uint8_t *to = malloc(size);
    for (size_t i = 0; to && i < size; i++)
        to[i] = i % 4 == 3 ? from[i] : (uint8_t)((from[i] * from[i | 3] + 127) / 255);
    return to;
}

/* It keeps a floor sharp into the distance, but would slow llvmpipe many times over. */
static bool affords_anisotropy(void)
{
    return !strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") &&
           epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic");
}

static void upload(GLuint name, const sky_texture *texture, sky_gl_texture_use use)
{
    const bool is_rgba = texture->format == SKY_TEXELS_RGBA, is_grey = texture->format == SKY_TEXELS_GREY;
    const GLint format = is_grey                ? GL_R8
                         : !is_rgba             ? GL_RGBA32F
                         : use == SKY_GL_COLORS ? GL_SRGB8_ALPHA8
                                                : GL_RGBA8;
    uint8_t *changed =
        is_rgba && texture->has_alpha && use == SKY_GL_PREMULTIPLIED ? premultiply(texture) : NULL;
    glBindTexture(GL_TEXTURE_2D, name);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, format, texture->width, texture->height, 0, is_grey ? GL_RED : GL_RGBA,
                 is_rgba || is_grey ? GL_UNSIGNED_BYTE : GL_FLOAT, changed ? changed : texture->texels);
    free(changed);
    if (is_rgba)
        glGenerateMipmap(GL_TEXTURE_2D);
    else
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    if (is_rgba && affords_anisotropy())
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
}

static GLuint white(sky_gl_textures *textures)
{
    if (!textures->white) {
        glGenTextures(1, &textures->white);
        upload(textures->white, &(sky_texture){1, 1, SKY_TEXELS_RGBA, (uint8_t[]){255, 255, 255, 255}},
               SKY_GL_NUMBERS);
    }
    return textures->white;
}

static copy *add(sky_gl_textures *textures, uint64_t key)
{
    copy *c = sky_array_reserve(&textures->all, textures->all.count + 1) ? calloc(1, sizeof *c) : NULL;
    if (!c || !sky_index_put(&textures->by_key, key, c)) {
        free(c);
        return NULL;
    }
    c->key = key;
    glGenTextures(1, &c->name);
    return textures->all.items[textures->all.count++] = c;
}

GLuint sky_gl_texture_of(sky_gl_textures *textures, const sky_texture *texture, sky_gl_texture_use use)
{
    if (!texture)
        return white(textures);
    const uint64_t identity = texture->serial ? texture->serial << 1 | 1 : sky_address_key(texture);
    const uint64_t key = identity * SKY_GL_TEXTURE_USES + use;
    copy *known = sky_index_get(&textures->by_key, key), *c = known ? known : add(textures, key);
    if (!c)
        return white(textures);
    if (!known || c->revision != texture->revision)
        upload(c->name, texture, use);
    *c = (copy){key, texture->revision, textures->picture, !texture->serial, c->name};
    return c->name;
}

void sky_gl_textures_free(sky_gl_textures *textures)
{
    for (size_t i = 0; i < textures->all.count; i++)
        free(textures->all.items[i]);
    sky_array_free(&textures->all);
    sky_index_free(&textures->by_key);
}
