// Every json or jsonc block in README.md and docs/ must load, and must satisfy the schema.
//
// CONTRIBUTING.md says how a fragment is labelled. Any file that a block names gets a stand-in;
// that of a shader is the page's glsl block that names the file, or else its nearest one.
#include "base/text.h"
#include "format/syntax.h"
#include "support/gltf.h"
#include "support/pages.h"
#include "support/program.h"
#include "support/scene_text.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

typedef ARRAY(const char *) Words;

// Fragments may refer to these by name.
#define OTHERS                                                                                     \
    "{`name`: `car`, `type`: `box`}, {`name`: `ground`, `type`: `terrain`, `heightmap`: {`type`: " \
    "`perlin`, `resolution`: 9}}"

// A table, and what goes before and after one to make a scene.
static const char *const surroundings[][3] = {
    {"", "", ""},
    {"scene", "", ""},
    {"keys", "{", "}"},
    {"sky", "{`sky`: ", "}"},
    {"fog", "{`fog`: ", "}"},
    {"quality", "{`quality`: ", "}"},
    {"object", "{`objects`: [" OTHERS ", ", "]}"},
    {"light", "{`objects`: [" OTHERS "], `lights`: [", "]}"},
    {"camera", "{`objects`: [" OTHERS "], `cameras`: [", "]}"},
    {"effect", "{`effects`: [", "]}"},
    {"material",
     "{`cameras`: [{`name`: `doorway`}], `objects`: [{`type`: `box`, `material`: ", "}]}"},
    {"texture", "{`objects`: [{`type`: `box`, `material`: {`texture`: ", "}}]}"},
    {"layer", "{`objects`: [{`type`: `box`, `material`: {`layers`: [", "]}}]}"},
    {"repeat", "{`objects`: [{`type`: `box`, `repeat`: ", "}]}"},
    {"scatter", "{`objects`: [{`type`: `box`, `scatter`: ", "}]}"},
    {"heightmap", "{`objects`: [{`type`: `terrain`, `heightmap`: ", "}]}"},
    {"track", "{`objects`: [{`type`: `box`, `scale`: ", "}]}"},
};

static const char *shader_for(const char *page, Block example, const char *name) {
    const char *best = "vec4 effect(vec2 uv) { return vec4(uv, 0.0, 1.0); }\n";
    int least = INT32_MAX;
    for (Block block = first_block(page); block.text; block = next_block(block)) {
        int distance = strstr(block.text, name) ? 0 : abs(block.line - example.line);
        if (strcmp(block.label, "glsl") == 0 && distance < least) {
            best = block.text;
            least = distance;
        }
    }
    return best;
}

// One triangle, with a clip named "Run" whose keys reuse its numbers. The file has a header,
// then the JSON and the numbers, each behind its size and type.
static void write_glb(const char *path) {
    char *json = with_quotes(
        "{`asset`: {`version`: `2.0`}, `scenes`: [{`nodes`: [0]}], `nodes`: [{`mesh`: 0}], "
        "`meshes`: [{`primitives`: [{`attributes`: {`POSITION`: 0}}]}], "
        "`animations`: [{`name`: `Run`, `samplers`: [{`input`: 1, `output`: 0}], "
        "`channels`: [{`sampler`: 0, `target`: {`node`: 0, `path`: `translation`}}]}], "
        "`accessors`: [{`bufferView`: 0, `componentType`: 5126, `count`: 3, `type`: `VEC3`}, "
        "{`bufferView`: 0, `componentType`: 5126, `count`: 3, `type`: `SCALAR`}], "
        "`bufferViews`: [{`buffer`: 0, `byteLength`: 36}], `buffers`: [{`byteLength`: 36}]}");
    struct {
        uint32_t header[3], json_header[2];
        char json[640];
        uint32_t numbers_header[2];
        float numbers[9];
    } file = {{0x46546c67, 2, sizeof file},
              {sizeof file.json, 0x4e4f534a},
              "",
              {sizeof file.numbers, 0x4e4942},
              {0, 1, 2, 1, 0, 0, 0, 1, 0}};
    memcpy(memset(file.json, ' ', sizeof file.json), json, strlen(json));
    scratch_file(path, &file, sizeof file);
    free(json);
}

static void write_stand_ins(const char *page, Block example, const char *folder) {
    static const uint8_t grey[8 * 8] = {0};
    for (const char *at = example.text; (at = strchr(at, '"')) && strchr(at + 1, '"');
         at = strchr(at + 1, '"') + 1) {
        const char *name = formatted("%.*s", (int)strcspn(at + 1, "\""), at + 1);
        const char *path = formatted("%s/%s", folder, name);
        if (text_ends_with(name, ".png") || text_ends_with(name, ".jpg"))
            scratch_png(path, 8, strstr(example.text, "\"image\"") ? 4 : 8, 1, grey);
        else if (text_ends_with(name, ".glb"))
            write_glb(path);
        else if (text_ends_with(name, ".gltf"))
            scratch_gltf(path, GLTF_ONE_SQUARE ", 'materials': [{}]");
        else if (text_ends_with(name, ".obj"))
            scratch_text(path, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        else if (text_ends_with(name, ".glsl"))
            scratch_text(path, shader_for(page, example, name));
        else if (text_ends_with(name, ".json"))
            scratch_text(path, "{}");
    }
}

// Returns the scene's name in the scratch folder, which says where the block is.
static const char *write_example(const char *page, Block block, const char *table) {
    const char *folder = formatted("%s-line-%d", path_file_name(page), block.line);
    write_stand_ins(page, block, folder);
    for (size_t i = 0; i < COUNT_OF(surroundings); i++) {
        if (strcmp(table, surroundings[i][0]) != 0)
            continue;
        const char *name = formatted("%s/example.json", folder);
        scratch_scene(name,
                      formatted("%s%s%s", surroundings[i][1], block.text, surroundings[i][2]));
        return name;
    }
    fail_msg("%s: add \"%s\" to `surroundings` in " __FILE__, folder, table);
    return NULL;
}

static void add_examples(Words *scenes) {
    glob_t pages;
    assert_int_equal(glob(SOURCE_FOLDER "/README.md", 0, NULL, &pages), 0);
    assert_int_equal(glob(SOURCE_FOLDER "/docs/*.md", GLOB_APPEND, NULL, &pages), 0);
    for (char **page = pages.gl_pathv; *page; page++) {
        for (Block block = first_block(*page); block.text; block = next_block(block)) {
            if (strncmp(block.label, "json", 4) != 0)
                continue;
            const char *space = strchr(block.label, ' '), *table = space ? space + 1 : "";
            if (strcmp(table, "output") == 0)
                json_parse(block.text);
            else
                ARRAY_PUSH(*scenes, write_example(*page, block, table));
        }
    }
    globfree(&pages);
    assert_true(scenes->count > 70);
}

static Outcome run_words(Words words) {
    ARRAY_PUSH(words, NULL);
    Outcome outcome = process_wait(process_start(words.items));
    ARRAY_FREE(words);
    return outcome;
}

TEST(every_example_loads_without_a_warning) {
    Words words = {0};
    ARRAY_PUSH(words, DIORAMA_PROGRAM);
    ARRAY_PUSH(words, "check");
    add_examples(&words);
    Outcome outcome = run_words(words);
    if (*outcome.errors)
        print_error("CONTRIBUTING.md says how to label a block that is not a whole scene.\n");
    assert_quiet_success(outcome);
}

// Validators know no comments.
static const char *strict_copy(const char *name, const char *text) {
    Diagnostics *diagnostics = diagnostics_create();
    Outline outline = {0};
    assert_true(syntax_check(text, 0, strlen(text), NOWHERE, &outline, diagnostics));
    const char *path =
        scratch_text(formatted("strict/%s", name), outline.strict ? outline.strict : text);
    free(outline.strict);
    ARRAY_FREE(outline.runs);
    diagnostics_destroy(diagnostics);
    return path;
}

// Prints "===[SUCCESS]===(path)===" for each file that passes.
static Outcome validate(Words paths) {
    Words words = {0};
    ARRAY_PUSH(words, "jsonschema");
    ARRAY_PUSH(words, "--output=pretty");
    FOR_EACH (path, paths)
        ARRAY_PUSH(words, formatted("--instance=%s", *path));
    ARRAY_PUSH(words, scratch_text("schema.json", assert_quiet_success(run_diorama("schema"))));
    ARRAY_FREE(paths);
    return run_words(words);
}

TEST(every_example_and_shipped_scene_satisfies_the_schema) {
    Words paths = {0};
    add_examples(&paths);
    FOR_EACH (path, paths)
        *path = strict_copy(*path, file_text(scratch_path(*path)));
    ARRAY_PUSH(paths, strict_copy("new.json", assert_quiet_success(run_diorama("new", "-"))));
    ARRAY_PUSH(paths,
               scratch_scene("lenient.json", "{`fog`: null, `prefabs`: {`m`: {`type`: `model`}}, "
                                             "`objects`: [{`prefab`: `m`, `file`: `a.obj`, "
                                             "`position`: null}], `effects`: [`grayscale`]}"));
    glob_t scenes;
    assert_int_equal(glob(SOURCE_FOLDER "/scenes/*.json", 0, NULL, &scenes), 0);
    for (char **scene = scenes.gl_pathv; *scene; scene++)
        ARRAY_PUSH(paths, strict_copy(path_file_name(*scene), file_text(*scene)));
    globfree(&scenes);
    Outcome outcome = validate(paths);
    if (outcome.status != 0)
        assert_quiet_success(outcome); // which prints all that it said
}

TEST(the_schema_refuses_what_the_program_refuses) {
    static const char *const wrong[] = {
        "{`fgo`: {}}",
        "{`fog`: {`densty`: 1}}",
        "{`fog`: {`density`: -1}}",
        "{`fog`: {`type`: `linear`, `density`: 1}}",
        "{`size`: [640.5, 480]}",
        "{`background`: `blurple`}",
        "{`background`: [255, 0, 0]}",
        "{`effects`: [`blom`]}",
        "{`lights`: [{`color`: `red`}]}",
        "{`objects`: [{`type`: `ball`}]}",
        "{`objects`: [{`radius`: 1}]}",
        "{`objects`: [{`type`: `box`, `radius`: 1}]}",
        "{`objects`: [{`type`: `sphere`, `radius`: 0}]}",
        "{`objects`: [{`type`: `model`}]}",
        "{`objects`: [{`position`: [1, 2]}]}",
        "{`objects`: [{`position`: {`keys`: [[0, 1]]}}]}",
        "{`objects`: [{`position`: {`keys`: [[0, [0, 0, 0], `bouncy`]]}}]}",
        "{`objects`: [{`type`: `sphere`, `radius`: {`keys`: [[0, 1]]}}]}",
        "{`objects`: [{`children`: [{`material`: {`opacity`: 2}}]}]}",
        "{`prefabs`: {`a`: {}}, `objects`: [{`prefab`: `a`, `colour`: 1}]}",
    };
    Words paths = {0};
    ARRAY_PUSH(paths, scratch_scene("right.json", "{}"));
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        const char *path = scratch_scene(formatted("wrong-%zu.json", i), wrong[i]);
        assert_failure(run_diorama("check", path), 1, "error");
        ARRAY_PUSH(paths, path);
    }
    Outcome outcome = validate(paths);
    assert_string_equal(outcome.output,
                        formatted("===[SUCCESS]===(%s)===\n", scratch_path("right.json")));
    assert_contains(outcome.errors, formatted("wrong-%zu.json", COUNT_OF(wrong) - 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_example_loads_without_a_warning),
        cmocka_unit_test(every_example_and_shipped_scene_satisfies_the_schema),
        cmocka_unit_test(the_schema_refuses_what_the_program_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
