#pragma once

#include "options.h"

Status run_window(const Options *options);
Status run_render(const Options *options);
Status run_bench(const Options *options);
Status run_check(const Options *options);
Status run_new(const Options *options);
Status run_schema(const Options *options);
Status run_completion(const Options *options);
Status run_manual(const Options *options);
