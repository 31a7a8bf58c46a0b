#include "editor/weave/weave.h"
