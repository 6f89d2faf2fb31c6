// Assimp reads some glTF extensions as garbage without a word, so they are looked for first.
#include "asset/import/reader.h"

#include <cjson/cJSON.h>

// A binary file has a 12-byte header, and then the JSON's length and type.
enum { GLB_LENGTH_OFFSET = 12, GLB_JSON_OFFSET = 20 };

static bool is_harmless(const char *extension) {
    const char *const understood[] = {"KHR_draco_mesh_compression", "KHR_texture_transform",
                                      "KHR_lights_punctual", "KHR_binary_glTF"};
    for (size_t i = 0; i < COUNT_OF(understood); i++)
        if (strcmp(extension, understood[i]) == 0)
            return true;
    // These refine a material that still looks reasonable without them.
    return strncmp(extension, "KHR_materials_", strlen("KHR_materials_")) == 0;
}

static cJSON *parse(FileContents file) {
    const char *text = (const char *)file.bytes;
    if (file.size < GLB_JSON_OFFSET || memcmp(text, "glTF", 4) != 0)
        return cJSON_ParseWithLength(text, file.size);
    uint32_t length;
    memcpy(&length, text + GLB_LENGTH_OFFSET, sizeof length);
    return cJSON_ParseWithLength(text + GLB_JSON_OFFSET, MIN(length, file.size - GLB_JSON_OFFSET));
}

bool gltf_check(Reader *reader, FileContents file) {
    cJSON *root = parse(file), *extension, *skin;
    if (!cJSON_IsObject(root))
        return reader_report(reader, true, "cannot read the model \"%s\": it is not valid glTF",
                             reader->path);
    const cJSON *required = cJSON_GetObjectItemCaseSensitive(root, "extensionsRequired");
    cJSON_ArrayForEach (extension, required)
        if (cJSON_IsString(extension) && !is_harmless(extension->valuestring))
            return reader_report(reader, true,
                                 "the model \"%s\" needs the glTF extension %s, which is not "
                                 "supported; export it without",
                                 reader->path, extension->valuestring);
    cJSON_ArrayForEach (skin, cJSON_GetObjectItemCaseSensitive(root, "skins"))
        if (!cJSON_HasObjectItem(skin, "inverseBindMatrices")) // Assimp would crash
            return reader_report(
                reader, true,
                "the model \"%s\" has a skin with no inverseBindMatrices, which is not supported",
                reader->path);
    cJSON_Delete(root);
    return true;
}
