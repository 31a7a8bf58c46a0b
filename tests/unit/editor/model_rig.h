/* Weave on a bench with one entity, Coin, and a mock server in place of the model. */
#pragma once
#include "editor/weave/weave.h"
#include "unit/http/mock_server.h"
#include "unit/tools/bench.h"

#define MODEL_KEY "sk-test-0123456789abcdef"

#define SPIN_SPEC "{\"summary\":\"Spins.\",\"rules\":[{\"text\":\"It turns.\",\"tests\":[\"spins\"]}]}"
#define SPIN_HANDLER "on tick\n  rotate self by (0, 90 * dt, 0)\nend\n"
#define SPIN_TEST "test \"spins\"\n  wait 2 frames\n  expect self.rotation.y > 1\nend\n"
#define SPIN_CODE SPIN_HANDLER SPIN_TEST
#define REPLY_OF(spec, code) "Here it is.\n```json\n" spec "\n```\n\n```wander\n" code "```\n"
#define SPIN_REPLY REPLY_OF(SPIN_SPEC, SPIN_CODE)

typedef struct model_rig {
    bench *bench;
    mock_server *server;
    sky_id coin;
    sky_weave *weave;
    sky_arena arena;
    const sky_json *report; /* sky_weave_json, as of the latest news */
} model_rig;

/* The environment then names the mock as an Anthropic server, with MODEL_KEY. */
int model_setup(void **state);
int model_teardown(void **state);

#define MODEL_TEST(name) cmocka_unit_test_setup_teardown(name, model_setup, model_teardown)

/* Unsets all that Weave reads, the inherited keys included. */
void model_clear_environment(void);

/* Queues a reply in the API that the environment names. */
void model_says(model_rig *rig, const char *text);

/* Queues an answer whose body is JSON with ' for ". A %s in it is SPIN_REPLY, as a JSON string. */
void model_answers(model_rig *rig, int status, const char *headers, const char *body);

/* The order for the behavior Spin on Coin. */
sky_weave_order model_order(const model_rig *rig);

void model_start(model_rig *rig);
void model_work(model_rig *rig);

/* Works until it is over, and checks the state. Starts first, unless one is at work. */
void model_finish(model_rig *rig, const char *state);

/* The steps, as lines of "kind: text". */
const char *model_steps(model_rig *rig);

/* A request's body, and the text of the last message in it. */
const sky_json *model_request(model_rig *rig, size_t index);
const char *model_question(model_rig *rig, size_t index);

const char *model_json_text(model_rig *rig, const sky_json *json);
