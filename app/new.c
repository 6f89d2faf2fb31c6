// diorama new and diorama schema
#include "commands.h"
#include "folder.h"
#include "outputs.h"

#include <errno.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define SCHEMA_NAME "diorama.schema.json"

// clang-format off
static const char starter_scene[] =
    "// Open this with `diorama FILE`, and drag to look around. Metres, seconds and degrees; Y is up.\n"
    "{\n"
    "  \"$schema\": \"./" SCHEMA_NAME "\", // in VS Code, Ctrl+Space lists the keys\n"
    "\n"
    "  // The sky follows the sun: bring the direction's Y close to 0 for a sunset.\n"
    "  \"sky\": {\"type\": \"atmosphere\", \"clouds\": 0.35},\n"
    "  \"lights\": [{\"type\": \"directional\", \"direction\": [0.9, -0.22, -0.35], \"intensity\": 1.6, \"shadows\": true}],\n"
    "  \"fog\": {\"type\": \"exp\", \"density\": 0.001},\n"
    "\n"
    "  \"materials\": {\n"
    "    \"stone\": {\"color\": \"#e8e0d2\"},\n"
    "    \"gold\": {\"shading\": \"pbr\", \"color\": \"#ffcf70\", \"metallic\": 1, \"roughness\": 0.25},\n"
    "    \"lacquer\": {\"shading\": \"pbr\", \"color\": \"#d8342c\", \"roughness\": 0.2}\n"
    "  },\n"
    "\n"
    "  \"objects\": [\n"
    "    {\"type\": \"water\", \"size\": [4000, 4000], \"waves\": 0.06},\n"
    "    {\"type\": \"cylinder\", \"radius\": 1.6, \"height\": 0.3, \"position\": [0, 0.15, 0], \"segments\": 64, \"material\": \"stone\"},\n"
    "\n"
    "    // `spin` is in degrees a second.\n"
    "    {\"type\": \"torus\", \"radius\": 1, \"thickness\": 0.2, \"position\": [0, 1.6, 0],\n"
    "     \"rotation\": [90, -30, 0], \"spin\": [0, 36, 0], \"material\": \"gold\"},\n"
    "\n"
    "    // A number, a vector or a colour can be a track of [time, value] keys.\n"
    "    {\"type\": \"sphere\", \"radius\": 0.5, \"material\": \"lacquer\",\n"
    "     \"position\": {\"keys\": [[0, [0, 1.45, 0]], [1.25, [0, 1.75, 0]]], \"ease\": \"smooth\", \"every\": 1.25, \"mirror\": true}},\n"
    "\n"
    "    // One stepping stone, twelve times around.\n"
    "    {\"type\": \"box\", \"size\": [0.6, 0.3, 0.6], \"position\": [2.6, 0, 0], \"repeat\": {\"ring\": 12}, \"material\": \"stone\"}\n"
    "  ],\n"
    "\n"
    "  \"cameras\": [{\"type\": \"arcball\", \"position\": [0, 1.9, 8], \"target\": [0, 1, 0], \"fov\": 40}],\n"
    "  \"effects\": [\"bloom\", \"tonemap\"]\n"
    "}\n";
// clang-format on

// Returns 0 or the number of an error, which is EEXIST if anything has that name already.
static int create_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wx");
    if (!file)
        return errno;
    bool written = fputs(text, file) >= 0;
    int error = fclose(file) == 0 && written ? 0 : errno;
    if (error)
        unlink(path);
    return error;
}

static bool create_schema_beside(const char *scene) {
    char *path = format_text("%.*s" SCHEMA_NAME, (int)(file_name_of(scene) - scene), scene);
    char *schema = diorama_schema();
    int error = create_file(path, schema);
    bool exists =
        !error || error == EEXIST || complain("cannot write \"%s\": %s", path, strerror(error));
    free(schema);
    free(path);
    return exists;
}

// "lake" becomes "lake.json". From malloc; NULL after complaining.
static char *scene_path(const char *given) {
    const char *name = file_name_of(given);
    if (*name && !strchr(name, '.'))
        return format_text("%s.json", given);
    if (strcmp(name, SCHEMA_NAME) == 0)
        complain("\"" SCHEMA_NAME "\" is the schema's name; give the scene another");
    else if (has_extension(name, ".json") || has_extension(name, ".jsonc"))
        return format_text("%s", given);
    else
        complain("\"%s\" is no name for a scene; end it with .json", given);
    return NULL;
}

Status run_new(const Options *options) {
    const char *given = options->scene_count ? options->scenes[0] : "scene.json";
    if (is_standard_stream(given))
        return fputs(starter_scene, stdout) >= 0 ? STATUS_OK : STATUS_FAILED;
    char *path = scene_path(given);
    if (!path)
        return STATUS_WRONG_CALL;
    int error = create_file(path, starter_scene);
    if (error == EEXIST)
        complain("\"%s\" exists already, and is left as it is; give another name", path);
    else if (error)
        complain("cannot write \"%s\": %s", path, strerror(error));
    bool ok = !error && create_schema_beside(path);
    if (ok)
        puts(path);
    else if (!error)
        unlink(path);
    free(path);
    return ok ? STATUS_OK : STATUS_FAILED;
}

Status run_schema(const Options *options) {
    (void)options;
    char *schema = diorama_schema();
    fputs(schema, stdout);
    free(schema);
    return STATUS_OK;
}
