#include "systems/text/text.h"

const sky_system sky_text_system = {.name = "text"};
