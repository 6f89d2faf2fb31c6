// glTF's clips, read from the file itself: Assimp loses how their keys are joined.
#include "asset/import/motion_records.h"
#include "asset/import/reader.h"

#include <cjson/cJSON.h>
#include <stdio.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

static const char *const PATHS[] = {"translation", "rotation", "scale", "weights"};

// cJSON finds an item of a list by walking to it.
typedef LIST(cJSON *) Items;

typedef struct {
    Reader *reader;
    Items accessors, views, buffers;
    FileContents *contents; // by buffer; each is read when first wanted
} Gltf;

static cJSON *member(const cJSON *table, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(table, key);
}

static const char *text_of(const cJSON *table, const char *key) {
    const char *text = cJSON_GetStringValue(member(table, key));
    return text ? text : "";
}

// One that is out of range is more than any count or size.
static size_t number_of(const cJSON *table, const char *key, size_t otherwise) {
    const cJSON *number = member(table, key);
    if (!cJSON_IsNumber(number))
        return otherwise;
    double value = number->valuedouble;
    return value >= 0 && value < NO_INDEX ? (size_t)value : NO_INDEX;
}

static Items items_of(Arena *arena, const cJSON *list) {
    cJSON **items = ARENA_NEW(arena, cJSON *, (size_t)cJSON_GetArraySize(list)), *item;
    size_t count = 0;
    cJSON_ArrayForEach (item, list)
        items[count++] = item;
    return (Items){(const cJSON **)items, count};
}

// The one of `items` that the table's key refers to, or NULL.
static const cJSON *referred(Items items, const cJSON *table, const char *key) {
    size_t index = number_of(table, key, NO_INDEX);
    return index < items.count ? items.items[index] : NULL;
}

static FileContents from_base64(Arena *arena, const char *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    FileContents decoded = {ARENA_NEW(arena, uint8_t, strlen(text)), 0};
    const char *digit;
    for (uint32_t bits = 0, held = 0; *text && (digit = strchr(digits, *text)); text++) {
        bits = bits << 6 | (uint32_t)(digit - digits);
        if ((held += 6) >= 8)
            decoded.bytes[decoded.size++] = (uint8_t)(bits >> (held -= 8));
    }
    return decoded;
}

static FileContents buffer_contents(Reader *reader, const cJSON *buffer) {
    const char *uri = text_of(buffer, "uri"), *comma = strchr(uri, ',');
    if (!*uri)
        return gltf_binary_part(reader_open(reader, reader->path).contents);
    if (comma && strncmp(uri, "data:", strlen("data:")) == 0)
        return from_base64(&reader->arena, comma + 1);
    const char *path = reader_find(reader, uri);
    return path ? reader_open(reader, path).contents : (FileContents){0};
}

static size_t size_of_type(size_t type) {
    return type <= UNSIGNED_BYTE ? 1 : type <= UNSIGNED_SHORT ? 2 : 4;
}

// Signed and unsigned whole numbers run up to 1 if they are `normalized`.
static double decode(const uint8_t *bytes, size_t type, bool normalized) {
    union {
        uint32_t whole;
        float real;
    } number = {0};
    memcpy(&number, bytes, size_of_type(type));
    if (type == FLOAT)
        return number.real;
    bool is_signed = type == BYTE || type == SHORT;
    double range = (double)((uint64_t)1 << 8 * size_of_type(type)), value = number.whole;
    if (is_signed && value >= range / 2)
        value -= range;
    return normalized ? fmax(value / ((is_signed ? range / 2 : range) - 1), -1) : value;
}

typedef struct {
    size_t count, width; // elements, and the numbers in each
    size_t type;
    bool normalized;
} Layout;

// `place` has a bufferView and a byteOffset. From malloc; NULL if the buffer does not hold it all.
static double *read_elements(Gltf *gltf, const cJSON *place, Layout layout) {
    const cJSON *view = referred(gltf->views, place, "bufferView");
    const cJSON *buffer = referred(gltf->buffers, view, "buffer");
    if (!buffer)
        return NULL;
    FileContents *contents = &gltf->contents[number_of(view, "buffer", 0)];
    if (!contents->bytes)
        *contents = buffer_contents(gltf->reader, buffer);
    size_t size = size_of_type(layout.type), element = size * layout.width;
    size_t stride = MAX(number_of(view, "byteStride", 0), element);
    size_t start = number_of(view, "byteOffset", 0) + number_of(place, "byteOffset", 0);
    if (layout.count == 0 || start + (layout.count - 1) * stride + element > contents->size)
        return NULL;
    double *numbers = NEW(double, layout.count *layout.width);
    for (size_t i = 0; i < layout.count * layout.width; i++)
        numbers[i] =
            decode(contents->bytes + start + i / layout.width * stride + i % layout.width * size,
                   layout.type, layout.normalized);
    return numbers;
}

static bool apply_sparse(Gltf *gltf, const cJSON *sparse, Layout layout, double *numbers) {
    const size_t whole_count = layout.count;
    const cJSON *where = member(sparse, "indices");
    layout.count = MIN(number_of(sparse, "count", 0), whole_count);
    double *indices = read_elements(
        gltf, where, (Layout){layout.count, 1, number_of(where, "componentType", 0), false});
    double *values = read_elements(gltf, member(sparse, "values"), layout);
    bool is_sound = indices && values;
    for (size_t i = 0; is_sound && i < layout.count; i++)
        if ((is_sound = indices[i] >= 0 && indices[i] < (double)whole_count))
            memcpy(numbers + (size_t)indices[i] * layout.width, values + i * layout.width,
                   layout.width * sizeof *values);
    free(indices);
    free(values);
    return is_sound;
}

// From malloc; NULL if it is damaged.
static double *read_accessor(Gltf *gltf, const cJSON *accessor, size_t width) {
    const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4"};
    Layout layout = {number_of(accessor, "count", 0), width,
                     number_of(accessor, "componentType", 0), true};
    if (strcmp(text_of(accessor, "type"), types[width]) != 0)
        return NULL;
    double *numbers = member(accessor, "bufferView") ? read_elements(gltf, accessor, layout)
                                                     : NEW(double, layout.count *width);
    const cJSON *sparse = member(accessor, "sparse");
    if (!numbers || !sparse || apply_sparse(gltf, sparse, layout, numbers))
        return numbers;
    free(numbers);
    return NULL;
}

// `outputs` holds the values of `targets` channels side by side, each of `width` numbers.
static void send_channels(Reader *reader, ChannelHeader header, const double *inputs,
                          const double *outputs, size_t targets, size_t width) {
    size_t count = channel_value_count(&header);
    float *times = NEW(float, header.key_count);
    vec4s *values = NEW(vec4s, count);
    for (size_t i = 0; i < header.key_count; i++)
        times[i] = (float)inputs[i];
    for (; header.target < targets; header.target++) {
        for (size_t i = 0; i < count; i++)
            for (size_t part = 0; part < width; part++)
                values[i].raw[part] = (float)outputs[(i * targets + header.target) * width + part];
        reader_send_channel(reader, &(Channel){header, times, values});
    }
    free(times);
    free(values);
}

// False after reporting why.
static bool send_sampler(Gltf *gltf, const cJSON *sampler, ChannelHeader header) {
    const cJSON *input = referred(gltf->accessors, sampler, "input");
    const cJSON *output = referred(gltf->accessors, sampler, "output");
    const char *interpolation = text_of(sampler, "interpolation");
    header.interpolation = strcmp(interpolation, "STEP") == 0          ? BLEND_KEYS_STEP
                           : strcmp(interpolation, "CUBICSPLINE") == 0 ? BLEND_KEYS_CUBIC
                                                                       : BLEND_KEYS_LINEAR;
    header.key_count = (uint32_t)number_of(input, "count", 0);
    size_t width = header.property == MOVES_WEIGHT ? 1 : header.property == MOVES_ROTATION ? 4 : 3;
    size_t targets = number_of(output, "count", 0) / MAX(channel_value_count(&header), 1);
    if (!reader_count_keys(gltf->reader, (double)targets * header.key_count))
        return false;
    bool is_sound = header.key_count > 0 && (width == 1 ? targets > 0 : targets == 1);
    double *inputs = is_sound ? read_accessor(gltf, input, 1) : NULL;
    double *outputs = inputs ? read_accessor(gltf, output, width) : NULL;
    is_sound = outputs;
    if (is_sound)
        send_channels(gltf->reader, header, inputs, outputs, targets, width);
    free(inputs);
    free(outputs);
    return is_sound ||
           reader_report(gltf->reader, true,
                         "cannot read the model \"%s\": the %s keys of a clip are damaged",
                         gltf->reader->path, PATHS[header.property]);
}

static bool send_clip(Gltf *gltf, const cJSON *clip) {
    Reader *reader = gltf->reader;
    reader_send_clip(reader, text_of(clip, "name"));
    Items samplers = items_of(&reader->arena, member(clip, "samplers"));
    const cJSON *channel;
    cJSON_ArrayForEach (channel, member(clip, "channels")) {
        const cJSON *target = member(channel, "target");
        const char *name = arena_format(&reader->arena, "%zu", number_of(target, "node", NO_INDEX));
        ChannelHeader header = {.node = reader_motion_node(reader, name, strlen(name))};
        for (header.property = 0; header.property <= MOVES_WEIGHT; header.property++)
            if (header.node != NO_INDEX &&
                strcmp(text_of(target, "path"), PATHS[header.property]) == 0 &&
                !send_sampler(gltf, referred(samplers, channel, "sampler"), header))
                return false;
    }
    return true;
}

void gltf_send_clips(Reader *reader) {
    Arena *arena = &reader->arena;
    Gltf gltf = {reader, items_of(arena, member(reader->gltf, "accessors")),
                 items_of(arena, member(reader->gltf, "bufferViews")),
                 items_of(arena, member(reader->gltf, "buffers")), NULL};
    gltf.contents = ARENA_NEW(arena, FileContents, gltf.buffers.count);
    const cJSON *clip;
    cJSON_ArrayForEach (clip, reader->gltf_clips)
        if (!send_clip(&gltf, clip))
            return;
}

bool gltf_take_motion(Reader *reader, cJSON *root) {
    if (!cJSON_IsArray(member(root, "nodes")) ||
        (!member(root, "animations") && !member(root, "skins")))
        return false;
    reader->gltf = root;
    reader->gltf_clips = cJSON_DetachItemFromObjectCaseSensitive(root, "animations");
    Items nodes = items_of(&reader->arena, member(root, "nodes"));
    for (size_t i = 0; i < nodes.count; i++) {
        cJSON *node = (cJSON *)nodes.items[i];
        cJSON_DeleteItemFromObjectCaseSensitive(node, "name");
        cJSON_AddStringToObject(node, "name", arena_format(&reader->arena, "%zu", i));
    }
    reader->gltf_nodes.items = nodes.items;
    reader->gltf_nodes.count = nodes.count;
    return true;
}

void gltf_read_node_parts(const Reader *reader, const char *name, vec4s *parts) {
    char *end;
    size_t index = strtoul(name, &end, 10);
    if (end == name || index >= reader->gltf_nodes.count ||
        member(reader->gltf_nodes.items[index], "matrix"))
        return;
    const vec4s defaults[] = {VEC4(0, 0, 0, 0), VEC4(0, 0, 0, 1), VEC4(1, 1, 1, 0)};
    for (int part = 0; part < MOVES_WEIGHT; part++) {
        const cJSON *list = member(reader->gltf_nodes.items[index], PATHS[part]);
        parts[part] = defaults[part];
        for (int i = 0; i < MIN(cJSON_GetArraySize(list), 4); i++)
            parts[part].raw[i] = (float)cJSON_GetArrayItem(list, i)->valuedouble;
    }
}
