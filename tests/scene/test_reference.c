#include "support/scene_text.h"

#include "format/reference.h"
#include "scene/tables.h"

#include <string.h>

#define COMMAND "DIORAMA_UPDATE=1 build/tests/scene_reference"

static char *read_page(const char *path) {
    Diagnostics *diagnostics = diagnostics_create();
    FileContents contents = file_read((FileName){.path = path}, SIZE_MAX, diagnostics);
    assert_nothing_reported(diagnostics);
    diagnostics_destroy(diagnostics);
    return (char *)contents.bytes;
}

TEST(the_committed_reference_matches_the_field_tables) {
    const char *path = SOURCE_FOLDER "/docs/reference.md";
    Text page = {0};
    text_append(
        &page,
        "# Every key\n\n[The scene format](scene-format.md) has the rules and the "
        "equations. This page is written from the\nfield tables in engine/scene/ by `" COMMAND
        "`.\n");
    reference_write(&scene_table, planned_features, &page);
    if (getenv("DIORAMA_UPDATE")) {
        Diagnostics *diagnostics = diagnostics_create();
        assert_true(file_write(path, page.items, page.count, diagnostics));
        diagnostics_destroy(diagnostics);
    }
    char *committed = read_page(path);
    bool is_current = strcmp(committed, page.items) == 0;
    free(committed);
    ARRAY_FREE(page);
    if (!is_current)
        fail_msg("docs/reference.md is out of date; run " COMMAND);
}

TEST(the_manuals_examples_load) {
    char *manual = read_page(SOURCE_FOLDER "/docs/scene-format.md");
    size_t examples = 0;
    for (const char *at = manual; (at = strstr(at, "```jsonc\n")); examples++) {
        at = strchr(at, '\n');
        size_t size = (size_t)(strstr(at, "```") - at);
        request_accepted(&(SceneRequest){.text = at, .text_size = size});
    }
    assert_true(examples > 0);
    free(manual);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_committed_reference_matches_the_field_tables),
        cmocka_unit_test(the_manuals_examples_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
