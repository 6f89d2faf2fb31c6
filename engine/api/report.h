#pragma once

#include "base/diagnostics.h"

struct DioramaReport {
    Diagnostics *diagnostics;
};
