// Assimp reads some glTF extensions as garbage without a word, so they are looked for first.
#include "asset/import/reader.h"

#include <cjson/cJSON.h>
#include <stdio.h>

// A binary file has a 12-byte header, and then the JSON's length and type.
enum { GLB_SIZE_OFFSET = 8, GLB_LENGTH_OFFSET = 12, GLB_JSON_OFFSET = 20 };

static bool is_harmless(const char *extension) {
    const char *const understood[] = {"KHR_draco_mesh_compression", "KHR_texture_transform",
                                      "KHR_lights_punctual", "KHR_binary_glTF"};
    for (size_t i = 0; i < COUNT_OF(understood); i++)
        if (strcmp(extension, understood[i]) == 0)
            return true;
    // These refine a material that still looks reasonable without them.
    return strncmp(extension, "KHR_materials_", strlen("KHR_materials_")) == 0;
}

static FileContents json_part(FileContents file) {
    if (file.size < GLB_JSON_OFFSET || memcmp(file.bytes, "glTF", 4) != 0)
        return file;
    uint32_t length;
    memcpy(&length, file.bytes + GLB_LENGTH_OFFSET, sizeof length);
    return (FileContents){file.bytes + GLB_JSON_OFFSET, MIN(length, file.size - GLB_JSON_OFFSET)};
}

static cJSON *parse(FileContents file) {
    FileContents json = json_part(file);
    return cJSON_ParseWithLength((const char *)json.bytes, json.size);
}

static FileContents with_json(FileContents file, const char *text) {
    FileContents old = json_part(file);
    size_t before = (size_t)(old.bytes - file.bytes), after = file.size - before - old.size;
    uint32_t length = ((uint32_t)strlen(text) + 3) / 4 * 4,
             size = (uint32_t)(before + length + after);
    uint8_t *bytes = memcpy(NEW(uint8_t, size + 1), file.bytes, before);
    snprintf((char *)bytes + before, length + 1, "%-*s", (int)length, text);
    memcpy(bytes + before + length, old.bytes + old.size, after);
    if (before > 0) {
        memcpy(bytes + GLB_SIZE_OFFSET, &size, sizeof size);
        memcpy(bytes + GLB_LENGTH_OFFSET, &length, sizeof length);
    }
    return (FileContents){bytes, size};
}

FileContents gltf_with_emissive_strength(FileContents file) {
    static const char name[] = "KHR_materials_emissive_strength";
    if (!strstr((const char *)json_part(file).bytes, name))
        return file;
    cJSON *root = parse(file), *material, *channel;
    cJSON_ArrayForEach (material, cJSON_GetObjectItem(root, "materials")) {
        const cJSON *extension =
            cJSON_GetObjectItem(cJSON_GetObjectItem(material, "extensions"), name);
        const cJSON *strength = cJSON_GetObjectItem(extension, "emissiveStrength");
        cJSON_ArrayForEach (channel, cJSON_GetObjectItem(material, "emissiveFactor"))
            if (cJSON_IsNumber(strength))
                cJSON_SetNumberHelper(channel, channel->valuedouble * strength->valuedouble);
    }
    const char *text = cJSON_PrintUnformatted(root);
    cJSON_Delete(root);
    return text ? with_json(file, text) : file;
}

FileContents gltf_without_motion(Reader *reader, FileContents file) {
    const char *json = (const char *)json_part(file).bytes;
    if (!strstr(json, "\"skins\"") && !strstr(json, "\"animations\""))
        return file;
    cJSON *root = parse(file);
    const char *text = gltf_take_motion(reader, root) ? cJSON_PrintUnformatted(root) : NULL;
    return text ? with_json(file, text) : file;
}

FileContents gltf_binary_part(FileContents file) {
    FileContents json = json_part(file);
    size_t start =
        (size_t)(json.bytes - file.bytes) + json.size + GLB_JSON_OFFSET - GLB_LENGTH_OFFSET;
    return start < file.size ? (FileContents){file.bytes + start, file.size - start}
                             : (FileContents){0};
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
