// Loading scenes from short texts, in which a backtick stands for a double quote.
#pragma once

#include "scene/scene.h"
#include "support/check.h"

// The text with each backtick turned into a double quote. From malloc.
char *with_quotes(const char *text);
// Writes it to the scratch folder, and returns the path.
const char *scratch_scene(const char *name, const char *text);

// These load `text` as "a.json", with any settings that follow it. A scene lasts until the next
// call or the end of the program.
#define LOADED(...) load_accepted((const char *[]){__VA_ARGS__, NULL})
// Fails unless the scene is refused with a problem that contains `fragment`.
#define ASSERT_REFUSED(fragment, ...) load_refused(fragment, (const char *[]){__VA_ARGS__, NULL})

const Scene *load_accepted(const char *const *text_and_settings);
void load_refused(const char *fragment, const char *const *text_and_settings);

const Scene *request_accepted(const SceneRequest *request);
void request_refused(const char *fragment, const SceneRequest *request);
// What the last load reported.
const Diagnostics *last_problems(void);
