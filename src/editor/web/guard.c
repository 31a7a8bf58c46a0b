#include "editor/web/guard.h"

#include <errno.h>
#include <stdio.h>
#include <sys/random.h>

bool sky_secret_make(sky_secret *secret, sky_error *err)
{
    unsigned char bytes[SKY_SECRET_DIGITS / 2];
    if (getrandom(bytes, sizeof bytes, 0) != sizeof bytes)
        return sky_fail(err, SKY_ERR_IO, "cannot make a random token: %s", strerror(errno));
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(secret->text + 2 * i, 3, "%02x", bytes[i]);
    return true;
}

const char *sky_path_behind(const sky_secret *secret, const char *path)
{
    if (!path || path[0] != '/' || strlen(path + 1) < SKY_SECRET_DIGITS)
        return NULL;
    unsigned differences = 0;
    for (size_t i = 0; i < SKY_SECRET_DIGITS; i++)
        differences |= (unsigned char)(secret->text[i] ^ path[i + 1]);
    const char *rest = path + 1 + SKY_SECRET_DIGITS;
    return differences == 0 && (*rest == '/' || *rest == '\0') ? rest : NULL;
}

static bool is_port_or_nothing(const char *text)
{
    return !*text || (*text == ':' && text[1] && !text[1 + strspn(text + 1, "0123456789")]);
}

bool sky_host_is_loopback(const char *host)
{
    static const char *const names[] = {"127.0.0.1", "localhost", "[::1]"};
    const sky_str given = sky_str_of(host);
    for (size_t i = 0; i < SKY_COUNT(names); i++) {
        const sky_str name = sky_str_of(names[i]);
        if (given.size >= name.size && sky_str_equal_ignoring_case(sky_str_slice(given, 0, name.size), name))
            return is_port_or_nothing(given.data + name.size);
    }
    return false;
}

bool sky_origin_is_own(const char *origin, const char *host)
{
    const sky_str scheme = sky_str_of("http://"), given = sky_str_of(origin);
    return sky_str_starts_with(given, scheme) &&
           sky_str_equal_ignoring_case(sky_str_slice(given, scheme.size, given.size), sky_str_of(host));
}
