// The JSON that the program writes.
#pragma once

#include "session.h"

#include <cjson/cJSON.h>

// The counters and the camera of the frame last drawn.
cJSON *json_stats(const Session *session);
// One line that can be pasted into a scene's "cameras". From malloc.
char *json_camera_line(const DioramaCamera *camera);

// Adds a measurement, without the digits that are only noise.
void json_add_measure(cJSON *object, const char *key, double value);
// Both destroy `json`. The text is from malloc, and ends with a newline.
char *json_finish(cJSON *json);
void json_print(cJSON *json);
