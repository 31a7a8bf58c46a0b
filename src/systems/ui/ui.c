#include "systems/ui/ui.h"

const sky_system sky_ui_system = {.name = "ui"};
