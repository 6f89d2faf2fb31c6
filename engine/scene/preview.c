// The scenes that show a model or a heightmap opened by itself.
#include "scene/tables.h"

#define JSON(...) #__VA_ARGS__

// clang-format off
static const char studio[] = JSON({
    "sky": {"type": "gradient", "zenith": "#97a3b7", "horizon": "#8a94a4", "ground": "#59616e"},
    "ambient": "#6c6f78",
    "lights": [
        {"name": "key", "type": "directional", "direction": [-0.5, -0.7, -0.6], "color": "#fff5e8", "intensity": 0.85},
        {"name": "fill", "type": "directional", "direction": [0.8, -0.1, -0.4], "color": "#d6e2ff", "intensity": 0.22},
        {"name": "rim", "type": "directional", "direction": [0.2, -0.4, 0.9], "intensity": 0.4}
    ],
    "objects": [{"name": "model", "type": "model", "animation": true}]
});

// From the valley floor up: grass, meadow, heath, rock where it is steep, and snow.
#define LANDSCAPE(size, meadow, heath, snow) JSON({ \
    "sky": {"type": "gradient", "zenith": "#3f76c0", "horizon": "#cfdeec", "ground": "#7d8ea0"}, \
    "ambient": "#6a7488", \
    "lights": [{"name": "sun", "type": "directional", "direction": [0.75, -0.55, -0.35], "color": "#fff1dc", "intensity": 1.15}],) \
    "\"objects\": [{\"name\": \"terrain\", \"type\": \"terrain\", \"size\": " size ", " \
    "\"material\": {\"color\": \"#4c7040\", \"layers\": [" \
        "{\"color\": \"#7f9452\", \"softness\": 0.1, \"height\": " meadow "}," \
        "{\"color\": \"#94866a\", \"softness\": 0.1, \"height\": " heath "}," \
        "{\"color\": \"#776f68\", \"slope\": [32, 90]}," \
        "{\"color\": \"#f4f6fa\", \"softness\": 0.08, \"slope\": [0, 48], \"height\": " snow "}]}}]}"

static const char landscape[] = LANDSCAPE("[100, 14, 100]", "[3.5, 20]", "[7.5, 20]", "[10.8, 20]");
// At its true size, so the bands are in real metres above the tile's lowest point.
static const char srtm_tile[] = LANDSCAPE("null", "[600, 9000]", "[1500, 9000]", "[2300, 9000]");

static const struct {
    const char *scene, *key;
    const char *endings[12];
} previews[] = {
    {studio, "file", {".gltf", ".glb", ".obj", ".fbx", ".ply", ".stl", ".dae", ".3ds", ".md2", ".mesh.xml"}},
    {landscape, "heightmap", {".png", ".jpg", ".jpeg", ".bmp", ".tga", ".gif", ".r16", ".raw"}},
    // The decoder refuses these by name, which tells more than a syntax error would.
    {landscape, "heightmap", {".pgm", ".tif", ".tiff", ".webp"}},
    {srtm_tile, "heightmap", {".hgt"}},
};
// clang-format on

cJSON *preview_scene(const char *path) {
    for (size_t i = 0; i < COUNT_OF(previews); i++) {
        for (const char *const *ending = previews[i].endings; *ending; ending++) {
            if (!text_ends_with(path, *ending))
                continue;
            cJSON *scene = json_from_constant(previews[i].scene, NOWHERE);
            json_put(json_member(scene, "objects")->child, previews[i].key,
                     cJSON_CreateString(path));
            return scene;
        }
    }
    return NULL;
}
