#include "recorder/format.h"

const char *const ending_names[] = {"finished", "abandoned", "diverged", NULL};
