#pragma once

#include "options.h"

Status run_window(const Options *options);
Status run_render(const Options *options);
Status run_bench(const Options *options);
Status run_check(const Options *options);
