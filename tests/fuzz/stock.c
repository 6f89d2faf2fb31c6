// Seeds from the project's scenes and examples, and a dictionary from its field tables.
#include "fuzz/fuzz.h"

#include "scene/tables.h"
#include "support/check.h"

#include <glob.h>
#include <stb_image_write.h>
#include <string.h>

#define JSON(...) #__VA_ARGS__

// clang-format off
const char EVERYTHING_SCENE[] = JSON({
    "include": ["other.json"], "fog": {"density": 0.1}, "sky": {"type": "gradient"},
    "materials": {"red": {"color": "red", "texture": {"type": "checker", "resolution": 16}},
                  "lava": {"shader": "shaders/lava.glsl", "uniforms": {"heat": 9}}},
    "objects": [
        {"name": "row", "prefab": "lamp", "repeat": {"count": [2, 1, 1], "step": [2, 0, 0]}},
        {"name": "car", "type": "box", "material": "red", "position": {"keys": [[0, [0, 0, 0]], [1, [2, 0, 0]]]}},
        {"name": "hills", "type": "terrain", "heightmap": "../assets/mountains.r16", "position": [0, -12, 0]},
        {"name": "stones", "type": "tetrahedron", "on": "hills", "scatter": {"count": 3, "area": [8, 8]}}],
    "lights": [{"name": "sun", "type": "directional"}],
    "cameras": [{"position": [0, 1, 6], "target": [0, 0, 0]}, {"name": "behind", "type": "chase", "follow": "car"}],
    "effects": [{"type": "bloom"}],
    "events": [
        {"when": {"key": "Space"}, "do": [{"spawn": "lamp", "at": "car", "velocity": [1, 0, 0], "life": 0.2}]},
        {"when": {"meet": ["lamp", "row"]}, "do": [{"remove": "$a"}, {"set": "fog.density", "by": 0.1, "max": 1}]},
        {"when": {"time": 0.1, "every": 0.1}, "do": [{"set": "ambient", "cycle": ["red", "blue"], "over": 1}]},
        {"when": {"click": "car"}, "do": [{"camera": "behind"}]}]});
// clang-format on

const char INCLUDED_SCENE[] =
    "// Shared things\r\n{\r\n\t\"prefabs\": {\"lamp\": {\"children\": [\r\n"
    "\t\t{\"name\": \"post\", \"type\": \"box\", /* tall */ \"size\": [1, 2, 1],},\r\n\t]}},\r\n"
    "\t\"lights\": [{\"type\": \"point\"}], // last\r\n}\r\n";

static const char *const SETTINGS[] = {
    "fog.density=0.5\nfog.color=#abc\nfog",
    "objects.car.position=[1, 2, 3]\nobjects.car.material.color",
    "objects.1.scale={\"keys\": [[0, 1], [2, 3]]}\nobjects.1.scale",
    "prefabs.lamp.children.post.size.1=4\nobjects.row.children.post.position",
    "materials.lava.uniforms.heat=2\nmaterials.lava.uniforms.glow=red",
    "materials.red.texture=../assets/wood.jpg\ntitle=A \"title\"",
    "lights.0.intensity=2\nlights.sun.direction=[0, -1, 1]\ncameras.behind.fov=30",
    "sky=null\nquality.antialias=fxaa\neffects=[{\"type\": \"sepia\"}]",
    "objects.stones.scatter.count=5\nevents.0.do.0.life=1\nobjects.hills.size=[9, 1, 9]",
};

static void add_text(Stock *stock, const char *text) {
    ARRAY_PUSH(stock->seeds, (Bytes){(const uint8_t *)text, MIN(strlen(text), LONGEST_INPUT)});
}

static void add_copy(Stock *stock, const void *bytes, size_t size) {
    ARRAY_PUSH(stock->seeds, (Bytes){arena_copy(&stock->arena, bytes, size), size});
}

typedef void FileVisitor(Stock *stock, const char *name, const char *text);

static void visit_files(Stock *stock, const char *pattern, FileVisitor *visit) {
    glob_t found;
    assert_int_equal(
        glob(arena_format(&stock->arena, SOURCE_FOLDER "/%s", pattern), 0, NULL, &found), 0);
    Diagnostics *diagnostics = diagnostics_create();
    for (char **path = found.gl_pathv; *path; path++) {
        char *text = (char *)file_read((FileName){.path = *path}, SIZE_MAX, diagnostics).bytes;
        visit(stock, *path + strlen(SOURCE_FOLDER "/"),
              arena_copy_text(&stock->arena, text ? text : ""));
        free(text);
    }
    diagnostics_destroy(diagnostics);
    globfree(&found);
}

static void copy_to_scratch(Stock *stock, const char *name, const char *text) {
    (void)stock;
    scratch_text(name, text);
}

static const uint8_t *some_bytes(void) {
    return (const uint8_t *)EVERYTHING_SCENE;
}

static void write_stand_in(Stock *stock, const char *name, const char *text) {
    (void)stock, (void)text;
    if (text_ends_with(name, ".r16"))
        scratch_file(name, some_bytes(), sizeof(uint16_t[5][5]));
    else
        scratch_png(name, 8, 4, 3, some_bytes());
}

static void add_scene(Stock *stock, const char *name, const char *text) {
    (void)name;
    add_text(stock, text);
}

static void add_example(Stock *stock, const Table *table, const Word *type) {
    static const char *const surroundings[][3] = {
        {"scene", "", ""},
        {"object", "{'objects': [{'name': 'car', 'type': 'box'}, ", "]}"},
        {"light", "{'lights': [", "]}"},
        {"camera", "{'objects': [{'name': 'car', 'type': 'box'}], 'cameras': [", "]}"},
        {"effect", "{'effects': [", "]}"},
        {"material", "{'objects': [{'type': 'box', 'material': ", "}]}"},
        {"texture", "{'objects': [{'type': 'box', 'material': {'texture': ", "}}]}"},
        {"layer", "{'objects': [{'type': 'box', 'material': {'layers': [", "]}}]}"},
        {"repeat", "{'objects': [{'type': 'box', 'repeat': ", "}]}"},
        {"scatter", "{'objects': [{'type': 'box', 'scatter': ", "}]}"},
        {"heightmap", "{'objects': [{'type': 'terrain', 'heightmap': ", "}]}"},
        {"track", "{'objects': [{'type': 'box', 'scale': ", "}]}"},
    };
    const char *before = arena_format(&stock->arena, "{'%s': ", table->name), *after = "}";
    for (size_t i = 0; i < COUNT_OF(surroundings); i++)
        if (strcmp(surroundings[i][0], table->name) == 0)
            before = surroundings[i][1], after = surroundings[i][2];
    Text example = {0};
    table_write_example(table, type, &example);
    char *text = arena_format(&stock->arena, "%s%s%s", before, example.items, after);
    ARRAY_FREE(example);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    add_text(stock, text);
}

// Of every table that a scene leads to.
static void add_examples(Stock *stock) {
    Reader reader = {0};
    reader_prepare(&reader, &scene_table);
    FOR_EACH (state, reader.tables) {
        const Table *table = (*state)->table;
        if (table->example)
            add_example(stock, table, NULL);
        for (const Word *type = table_types(table); type && type->word; type++)
            add_example(stock, table, type);
    }
    reader_free(&reader);
}

void add_scene_seeds(Stock *stock) {
    add_text(stock,
             arena_format(&stock->arena, "%s" NEXT_PART "%s", EVERYTHING_SCENE, INCLUDED_SCENE));
    visit_files(stock, "scenes/*.json", add_scene);
    add_examples(stock);
}

void add_setting_seeds(Stock *stock) {
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++)
        add_text(stock, SETTINGS[i]);
    add_text(stock, "ambient" NEXT_PART "sepia,shaders/halftone.glsl");
}

void add_save_seeds(Stock *stock) {
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        // A path alone is no setting.
        const char *equals = strrchr(SETTINGS[i], '=');
        int length = (int)(equals - SETTINGS[i] + strcspn(equals, "\n"));
        add_text(stock, arena_format(&stock->arena, "%.*s" NEXT_PART "%s" NEXT_PART "%s", length,
                                     SETTINGS[i], EVERYTHING_SCENE, INCLUDED_SCENE));
    }
    add_text(stock, "fog.density=1\nsize=[4, 3]" NEXT_PART "{ // nothing yet\n}");
    add_text(stock, arena_format(&stock->arena, "lights.0.range=3\nfog.end=9" NEXT_PART "%s",
                                 INCLUDED_SCENE));
}

static void add_shader(Stock *stock, const char *name, const char *text) {
    (void)name;
    add_text(stock, arena_format(&stock->arena, "%s" NEXT_PART "%s" NEXT_PART NEXT_PART "%s", text,
                                 "#include \"main.glsl\"\nfloat noise(vec3 p) { return p.x; }\n",
                                 "0:200003(5): error: `user_noise' undeclared\n"
                                 "0(200001) : error C1008: undefined variable \"p\""));
}

void add_shader_seeds(Stock *stock) {
    visit_files(stock, "scenes/shaders/*.glsl", add_shader);
    add_text(stock, "#version 330\n#extension GL_A : enable\n#include <noise.glsl>\n#define N 2\n"
                    "struct S { int a; } s; /* b */ uniform vec3 a[2], b = vec3(1);\n"
                    "uniform sampler2D t; uniform mat2 m; uniform int n[N];\n"
                    "void mainImage(out vec4 c, in vec2 p) { c = vec4(iTime); }" NEXT_PART
                    "uniform bool on;" NEXT_PART
                    "\"a\": [[1, 2, 3], \"red\"], \"t\": {\"type\": \"wood\"}, \"on\": true, "
                    "\"m\": [1, 0, 0, 1], \"n\": [1, 2]");
}

static void append_bytes(void *file, void *bytes, int size) {
    for (int i = 0; i < size; i++)
        ARRAY_PUSH(*(Text *)file, ((char *)bytes)[i]);
}

void add_heightmap_seeds(Stock *stock) {
    for (int choice = 0; choice < 8; choice++) {
        Text file = {0};
        ARRAY_PUSH(file, (char)choice);
        if (choice % 4 == 2)
            stbi_write_png_to_func(append_bytes, &file, 5, 4, 1 + choice / 4, some_bytes(), 0);
        else
            append_bytes(&file, (void *)some_bytes(), choice < 4 ? 2 * 3 * 3 : 2 * 9 * 9);
        memcpy(file.items + 5, "\x80", choice % 4 == 1 ? 2 : 0); // a void
        add_copy(stock, file.items, file.count);
        ARRAY_FREE(file);
    }
}

static void add_with_insertion(Stock *stock, const Text *file, size_t at, const char *inserted,
                               size_t size) {
    Text whole = {0};
    append_bytes(&whole, file->items, (int)at);
    append_bytes(&whole, (void *)inserted, (int)size);
    append_bytes(&whole, file->items + at, (int)(file->count - at));
    add_copy(stock, whole.items, whole.count);
    ARRAY_FREE(whole);
}

void add_exif_seeds(Stock *stock) {
    static const char segment[] = "\xff\xe1\0\x1e"
                                  "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0";
    static const char chunk[] = "\0\0\0\x16"
                                "eXIfII*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x07\0\0\0\0\0\0";
    Text files[5] = {0};
    stbi_write_jpg_to_func(append_bytes, &files[0], 5, 3, 3, some_bytes(), 50);
    stbi_write_png_to_func(append_bytes, &files[1], 5, 3, 3, some_bytes(), 0);
    stbi_write_bmp_to_func(append_bytes, &files[2], 5, 3, 3, some_bytes());
    stbi_write_tga_to_func(append_bytes, &files[3], 5, 3, 3, some_bytes());
    stbi_write_hdr_to_func(append_bytes, &files[4], 8, 2, 1, (float[16]){1, 2, 3});
    add_with_insertion(stock, &files[0], 2, segment, sizeof segment);
    add_with_insertion(stock, &files[1], 33, chunk, sizeof chunk);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        add_copy(stock, files[i].items, files[i].count);
        ARRAY_FREE(files[i]);
    }
}

typedef ARRAY(const void *) Seen;

static void add_member(Stock *stock, const char *key, const char *value) {
    bool is_json = strchr("[{\"-0123456789", *value) || strcmp(value, "true") == 0 ||
                   strcmp(value, "false") == 0;
    const char *quote = is_json ? "" : "\"";
    ARRAY_PUSH(stock->members,
               arena_format(&stock->arena, "\"%s\": %s%s%s,", key, quote, value, quote));
}

// NOLINTNEXTLINE(misc-no-recursion): each table is entered once
static void add_table(Stock *stock, const Table *table, Seen *seen) {
    FOR_EACH (earlier, *seen)
        if (*earlier == table)
            return;
    ARRAY_PUSH(*seen, table);
    for (const Field *field = table ? table->fields : NULL; field && field->key; field++) {
        static const char *const values[] = {"\"car\"", "1", "[1, 2]", "[1, 2, 3]"};
        ARRAY_PUSH(stock->words, field->key);
        add_member(stock, field->key,
                   field->fallback ? field->fallback
                   : field->table  ? "{}"
                                   : values[field->kind ? MIN(field->kind->parts, 3) : 0]);
        add_table(stock, field->table, seen);
        for (const Word *word = field->words; word && word->word; word++) {
            ARRAY_PUSH(stock->words, word->word);
            add_table(stock, word->details, seen);
        }
    }
}

Stock stock_create(const FuzzTarget *target) {
    Stock stock = {0};
    visit_files(&stock, "scenes/*.json", copy_to_scratch);
    visit_files(&stock, "scenes/shaders/*", copy_to_scratch);
    visit_files(&stock, "assets/*.*", write_stand_in);
    Seen seen = {0};
    add_table(&stock, &scene_table, &seen);
    ARRAY_FREE(seen);
    target->add_seeds(&stock);
    return stock;
}

void stock_free(Stock *stock) {
    ARRAY_FREE(stock->seeds);
    ARRAY_FREE(stock->words);
    ARRAY_FREE(stock->members);
    arena_free(&stock->arena);
}
