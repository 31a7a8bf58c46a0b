/* Addresses as text. Nothing here connects. */
#include "http/url.h"
#include "support/test.h"

static sky_url parsed(const char *text)
{
    sky_url url;
    sky_error err;
    assert_ok(sky_url_parse(sky_str_of(text), &url, &err), &err);
    return url;
}

static void an_address_has_parts(void **state)
{
    (void)state;
    sky_url url = parsed("HTTPS://models.example:8443/v1?a=b@c");
    assert_true(url.is_secure);
    assert_true(sky_str_is(url.host, "models.example"));
    assert_true(sky_str_is(url.authority, "models.example:8443"));
    assert_true(sky_str_is(url.rest, "/v1?a=b@c"));
    url = parsed("http://[::1]:80");
    assert_false(url.is_secure);
    assert_true(sky_str_is(url.host, "[::1]"));
    assert_int_equal(url.rest.size, 0);
}

static void only_this_machine_is_loopback(void **state)
{
    (void)state;
    const char *near[] = {"http://localhost", "http://LocalHost:1/", "http://127.8.0.1", "http://[0::1]"};
    const char *far[] = {
        "http://localhost.example", "http://127.0.0.1.example",    "http://192.0.2.1",
        "http://[2001:db8::1]",     "http://a.example#@localhost", "http://a.example/localhost"};
    for (size_t i = 0; i < SKY_COUNT(near); i++)
        assert_true(parsed(near[i]).is_loopback);
    for (size_t i = 0; i < SKY_COUNT(far); i++)
        assert_false(parsed(far[i]).is_loopback);
}

static void odd_addresses_are_refused(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"", "http://"},
        {"localhost:80", "http://"},
        {"ftp://a.example", "http://"},
        {"http", "host"},
        {"http:///v1", "host"},
        {"http://[::1", "host"},
        {"http://[x]", "host"},
        {"http://a%2eexample", "host"},
        {"http://localhost\\.example", "host"},
        {"http://localhost:1@a.example", "password"},
        {"http://a.example:", "port"},
        {"http://a.example:65536", "port"},
        {"http://[::1]80", "port"},
        {"http://a.example/a b", "space"},
        {"http://a.example/\r\n", "control"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        sky_url url;
        sky_error err;
        assert_false(sky_url_parse(sky_str_of(cases[i][0]), &url, &err));
        assert_contains(err.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_address_has_parts),
        cmocka_unit_test(only_this_machine_is_loopback),
        cmocka_unit_test(odd_addresses_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
