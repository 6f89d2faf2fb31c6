#include "support/scene_text.h"

#include "format/reference.h"
#include "format/schema.h"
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

static void assert_current(const char *path, const char *text) {
    if (getenv("DIORAMA_UPDATE")) {
        Diagnostics *diagnostics = diagnostics_create();
        assert_true(file_write(path, text, strlen(text), diagnostics));
        diagnostics_destroy(diagnostics);
    }
    char *committed = read_page(path);
    bool is_current = strcmp(committed, text) == 0;
    free(committed);
    if (!is_current)
        fail_msg("%s is out of date; this rewrites both the reference and the schema: " COMMAND,
                 path);
}

TEST(the_committed_reference_matches_the_field_tables) {
    Text page = {0};
    text_append(&page, "# Every key\n\n[The scene format](scene-format.md) has the rules and the "
                       "equations. This page and\n"
                       "[the JSON Schema](diorama.schema.json) are written from the field tables "
                       "in engine/scene/ by\n`" COMMAND "`.\n");
    reference_write(&scene_table, &page);
    assert_current(SOURCE_FOLDER "/docs/reference.md", page.items);
    ARRAY_FREE(page);
}

TEST(the_committed_schema_matches_the_field_tables) {
    char *schema = schema_write(&scene_table);
    assert_current(SOURCE_FOLDER "/docs/diorama.schema.json", schema);
    free(schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_committed_reference_matches_the_field_tables),
        cmocka_unit_test(the_committed_schema_matches_the_field_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
