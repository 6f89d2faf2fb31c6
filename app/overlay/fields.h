// A control for each key of a table, chosen from what the library says of its value.
#pragma once

#include "editor.h"

void fields_lay_out(DioramaScene *scene, const char *path, double time, Editor *editor);
