// Writes the named assets, or all of them, into the current folder.
#include "generator.h"

#include "asset/picture_file.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    Canvas (*make)(void);
} PICTURES[] = {
    {"wood.jpg", make_wood},           {"grass.jpg", make_grass},
    {"rock.jpg", make_rock},           {"bricks.jpg", make_bricks},
    {"paving.jpg", make_paving},       {"tiles.png", make_tiles},
    {"path-mask.png", make_path_mask}, {"leaves.png", make_leaves},
    {"tuft.png", make_tuft},           {"fir.png", make_fir},
    {"day-sky.jpg", make_day_sky},     {"studio.png", make_studio},
    {"islet.png", make_islet},
};

static bool is_wanted(const char *name, int count, char **words) {
    for (int i = 1; i < count; i++)
        if (strcmp(name, words[i]) == 0)
            return true;
    return count == 1;
}

int main(int count, char **words) {
    Diagnostics *diagnostics = diagnostics_create();
    int made = 0;
    if (is_wanted("mountains.r16", count, words))
        made += save_mountains("mountains.r16", diagnostics);
    for (size_t i = 0; i < COUNT_OF(PICTURES); i++) {
        if (!is_wanted(PICTURES[i].name, count, words))
            continue;
        Canvas canvas = PICTURES[i].make();
        made +=
            picture_save(PICTURES[i].name, canvas.width, canvas.height, canvas.rgba, diagnostics);
        free(canvas.rgba);
    }
    if (made < count - 1 && diagnostics_count(diagnostics) == 0)
        report_error(diagnostics, NOWHERE, "name each asset once, as it is called in assets/");
    size_t problems = diagnostics_count(diagnostics);
    for (size_t i = 0; i < problems; i++)
        fputs(diagnostics_get(diagnostics, i).text, stderr);
    diagnostics_destroy(diagnostics);
    return problems > 0;
}
