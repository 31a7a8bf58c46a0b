/* Judging a draft: it compiles, each rule has a test, and each test passes and expects something. The scene
 * and its history are not touched. */
#pragma once
#include "editor/weave/draft.h"
#include "editor/weave/errand.h"
#include "editor/weave/steps.h"

/* Tests run on the editor's thread, so these bound how long a draft can hold it. */
enum { SKY_WEAVE_TEST_SECONDS = 60, SKY_MOST_WEAVE_TESTS = 32 };

/* Appends to `faults` what the model has to mend, which is nothing for a draft that passes. Fails only when
 * the tools do. */
bool sky_review_draft(const sky_errand *errand, const sky_proposal *draft, sky_weave_steps *steps,
                      sky_buf *faults, sky_error *err);
