// The keys that choose how a scene is looked at: its camera, effect, view and guides.
#pragma once

#include "keys.h"

#include <diorama.h>

// Does nothing for any other action. `effect` becomes the name of the one in use, or NULL.
void change_viewing(DioramaScene *scene, DioramaFrame *frame, KeyMeaning key, bool with_shift,
                    const char **effect, DioramaReport *report);
