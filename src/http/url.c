#include "http/url.h"

#include <arpa/inet.h>

#include "base/number.h"

static bool read_address(int family, sky_str text, void *address)
{
    char terminated[INET6_ADDRSTRLEN] = "";
    if (text.size >= sizeof terminated)
        return false;
    memcpy(terminated, text.data, text.size);
    return inet_pton(family, terminated, address) == 1;
}

static bool is_name(sky_str host)
{
    for (size_t i = 0; i < host.size; i++) {
        char c = sky_lower(host.data[i]);
        if (!(c >= 'a' && c <= 'z') && !sky_is_digit(c) && c != '.' && c != '-' && c != '_')
            return false;
    }
    return host.size > 0;
}

static bool read_host(sky_url *url)
{
    sky_str text = url->authority;
    if (sky_str_starts_with(text, sky_str_of("["))) {
        size_t end = sky_str_find(text, sky_str_of("]"), 0);
        struct in6_addr address;
        if (end == SKY_NOT_FOUND || !read_address(AF_INET6, sky_str_slice(text, 1, end), &address))
            return false;
        url->host = sky_str_slice(text, 0, end + 1);
        url->is_loopback = memcmp(&address, &in6addr_loopback, sizeof address) == 0;
        return true;
    }
    unsigned char address[4];
    url->host = sky_str_split(&text, ":");
    url->is_loopback = sky_str_equal_ignoring_case(url->host, sky_str_of("localhost")) ||
                       (read_address(AF_INET, url->host, address) && address[0] == 127);
    return is_name(url->host);
}

static bool has_valid_port(const sky_url *url)
{
    sky_str rest = sky_str_slice(url->authority, url->host.size, url->authority.size);
    uint64_t port;
    return rest.size == 0 ||
           (rest.data[0] == ':' && sky_parse_uint64(sky_str_slice(rest, 1, rest.size), &port) && port > 0 &&
            port <= UINT16_MAX);
}

bool sky_url_parse(sky_str text, sky_url *url, sky_error *err)
{
    for (size_t i = 0; i < text.size; i++)
        if ((unsigned char)text.data[i] <= ' ' || text.data[i] == 0x7f)
            return sky_fail(err, SKY_ERR_INVALID_VALUE, "the address holds a space or a control character");
    sky_str scheme = sky_str_split(&text, "://");
    *url = (sky_url){.is_secure = sky_str_equal_ignoring_case(scheme, sky_str_of("https"))};
    if (!url->is_secure && !sky_str_equal_ignoring_case(scheme, sky_str_of("http")))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "the address must start with http:// or https://");

    size_t end = 0;
    while (end < text.size && !strchr("/?#", text.data[end]))
        end++;
    url->authority = sky_str_slice(text, 0, end);
    url->rest = sky_str_slice(text, end, text.size);
    if (sky_str_find(url->authority, sky_str_of("@"), 0) != SKY_NOT_FOUND)
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "the address must not hold a user name or a password");
    if (!read_host(url))
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "the address has no valid host");
    return has_valid_port(url) ||
           sky_fail(err, SKY_ERR_INVALID_VALUE, "the address has a port that is not from 1 to 65535");
}
