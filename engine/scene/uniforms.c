// The keys `shader` and `uniforms`. Each value is read as the type that the GLSL declares.
#include "scene/tables.h"

#include <string.h>

enum { LONGEST_ARRAY = 1024 };

typedef ARRAY(UniformValue) Values;

static bool read_shader(Reader *reader, const Field *field, const cJSON *json, void *member) {
    FileName file;
    if (!path_kind.read(reader, field, json, &file))
        return false;
    const UserShader *shader = shader_library_load(reader->shaders, file, reader->diagnostics);
    *(const UserShader **)member = shader;
    return shader;
}

static bool check_table(Reader *reader, const Field *field, const cJSON *json, void *member) {
    (void)member;
    return cJSON_IsObject(json) || report_wrong_kind(reader, field, field->kind->description, json);
}

const Kind shader_kind = {.description = "a path",
                          .size = sizeof(void *),
                          .read = read_shader,
                          .schema = "{'type': ['string']}"};
const Kind uniforms_kind = {.description = "a table by name",
                            .read = check_table,
                            .schema = "{'type': ['object']}",
                            .children = &uniform_children};

// Reads `count` of the value's parts from `first` on, as a key of the scene is read.
static bool read_parts(Reader *reader, UniformValue *value, const cJSON *json, int first,
                       int count) {
    static const Kind *const kinds[] = {NULL, &number_kind, &scale2_kind, &scale3_kind};
    GlslBase base = value->declared->type->base;
    Field field = {.key = value->declared->name,
                   .kind = value->is_color ? &color_kind : kinds[count],
                   .offset = offsetof(UniformValue, parts) + (size_t)first * sizeof(float),
                   ANIMATED};
    if (base == GLSL_INT || base == GLSL_UINT) {
        Kind *whole = arena_copy(&reader->arena, field.kind, sizeof *field.kind);
        whole->whole = true;
        field.kind = whole;
        field.min = base == GLSL_INT ? -LARGEST_WHOLE_UNIFORM : 0;
        field.max = LARGEST_WHOLE_UNIFORM;
    }
    // A track keeps its field.
    return read_field(reader, arena_copy(&reader->arena, &field, sizeof field), json, &value->node);
}

// The value itself, or that of each key of a track.
static void for_each_value(cJSON *json, void (*change)(cJSON *)) {
    const cJSON *keys = cJSON_IsObject(json) ? json_member(json, "keys") : NULL;
    if (!keys)
        change(json);
    for (const cJSON *key = keys ? keys->child : NULL; key; key = key->next)
        if (key->child && key->child->next)
            change(key->child->next);
}

static void flags_to_numbers(cJSON *json) {
    if (cJSON_IsBool(json)) {
        json->valuedouble = cJSON_IsTrue(json);
        json->type = cJSON_Number;
    }
    for (cJSON *item = json->child; item; item = item->next)
        flags_to_numbers(item);
}

static void keep_first_three(cJSON *json) {
    if (cJSON_GetArraySize(json) == 4)
        cJSON_DeleteItemFromArray(json, 3);
}

static void keep_fourth(cJSON *json) {
    cJSON *fourth = cJSON_GetArraySize(json) == 4 ? cJSON_GetArrayItem(json, 3) : NULL;
    if (fourth && cJSON_IsNumber(fourth)) {
        json->valuedouble = fourth->valuedouble;
        json->type = cJSON_Number;
    }
}

static bool read_changed(Reader *reader, UniformValue *value, const cJSON *json,
                         void (*change)(cJSON *), int first, int count) {
    cJSON *copy = cJSON_Duplicate(json, true);
    if (value->declared->type->base == GLSL_BOOL)
        flags_to_numbers(copy);
    if (change)
        for_each_value(copy, change);
    bool valid = read_parts(reader, value, copy, first, count);
    cJSON_Delete(copy);
    return valid;
}

static bool read_vector(Reader *reader, UniformValue *value, const cJSON *json) {
    const GlslType *type = value->declared->type;
    const cJSON *keys = cJSON_IsObject(json) ? json_member(json, "keys") : NULL;
    const cJSON *first = keys ? cJSON_GetArrayItem(keys->child, 1) : json;
    value->is_color = cJSON_IsString(first) && type->base == GLSL_FLOAT && type->parts >= 3;
    value->parts[3] = 1;
    if (type->parts < 4 || value->is_color)
        return read_changed(reader, value, json, NULL, 0, type->parts);
    if (first && !cJSON_IsNumber(first) && !cJSON_IsBool(first) && cJSON_GetArraySize(first) != 4)
        return report_error(reader->diagnostics, json_place(first),
                            "\"%s\" is a %s, so it must be 4 numbers%s", value->declared->name,
                            type->name, type->base == GLSL_FLOAT ? " or a colour" : "");
    // A track holds three parts at most.
    return read_changed(reader, value, json, keep_first_three, 0, 3) &&
           read_changed(reader, value, json, keep_fourth, 3, 1);
}

static bool read_matrix(Reader *reader, UniformValue *value, const cJSON *json) {
    const GlslType *type = value->declared->type;
    if (!cJSON_IsArray(json) || cJSON_GetArraySize(json) != type->parts)
        return report_error(reader->diagnostics, json_place(json),
                            "\"%s\" is a %s, so it must be %d numbers, column after column",
                            value->declared->name, type->name, type->parts);
    bool valid = true;
    int part = 0;
    for (const cJSON *item = json->child; item; item = item->next)
        valid &= read_parts(reader, value, item, part++, 1);
    return valid;
}

static bool read_value(Reader *reader, const DeclaredUniform *declared, const char *name,
                       const cJSON *json, Values *values) {
    ARRAY_PUSH(*values, (UniformValue){.node.name = name, .declared = declared});
    UniformValue *value = &values->items[values->count - 1];
    if (declared->type->base == GLSL_SAMPLER) {
        bool valid = table_kind.read(reader, &(Field){TABLE(texture_table)}, json, &value->texture);
        if (value->texture)
            value->texture->of_uniform = true;
        return valid;
    }
    return declared->type->base == GLSL_MATRIX ? read_matrix(reader, value, json)
                                               : read_vector(reader, value, json);
}

static bool read_uniform(Reader *reader, const DeclaredUniform *declared, const cJSON *json,
                         Values *values) {
    if (!declared->type || (declared->is_array && declared->type->base == GLSL_SAMPLER))
        return report_error(reader->diagnostics, json_place(json),
                            "a scene cannot set \"%s\"; it can set numbers, vectors, square "
                            "matrices, arrays of those, and a sampler2D",
                            declared->name);
    if (!declared->is_array)
        return read_value(reader, declared, declared->glsl_name, json, values);
    int most = declared->length ? MIN(declared->length, LONGEST_ARRAY) : LONGEST_ARRAY, index = 0;
    if (!cJSON_IsArray(json) || cJSON_GetArraySize(json) > most)
        return report_error(reader->diagnostics, json_place(json),
                            "\"%s\" is an array, so it must be a list of at most %d",
                            declared->name, most);
    bool valid = true;
    for (const cJSON *item = json->child; item; item = item->next) {
        const char *name = arena_format(&reader->arena, "%s[%d]", declared->glsl_name, index++);
        valid &= read_value(reader, declared, name, item, values);
    }
    return valid;
}

static const DeclaredUniform *find_uniform(Reader *reader, const UserShader *shader,
                                           const cJSON *member) {
    const DeclaredUniform *found = NULL;
    FOR_EACH (declared, shader->uniforms)
        if (strcmp(declared->name, member->string) == 0 ||
            (!found && text_matches(declared->name, member->string)))
            found = declared;
    if (found)
        return found;
    Suggestion suggestion = {.typed = member->string};
    FOR_EACH (declared, shader->uniforms)
        suggestion_consider(&suggestion, declared->name);
    report_unknown(reader, document_key_place(reader->document, member), "uniform",
                   path_file_name(shader->files.items[0].path), &suggestion);
    return NULL;
}

static bool read_uniforms(Reader *reader, ShaderUse *use, const cJSON *table) {
    Values values = {0};
    bool *given = NEW(bool, use->shader->uniforms.count + 1), valid = true;
    for (const cJSON *member = table->child; member; member = member->next) {
        const DeclaredUniform *declared = find_uniform(reader, use->shader, member);
        if (!declared) {
            valid = false;
            continue;
        }
        if (given[declared - use->shader->uniforms.items])
            valid = report_repeated_key(reader->document, member);
        else if (!cJSON_IsNull(member))
            valid &= read_uniform(reader, declared, member, &values);
        given[declared - use->shader->uniforms.items] = true;
    }
    if (values.count > 0)
        use->values.items =
            arena_copy(&reader->arena, values.items, values.count * sizeof *values.items);
    use->values.count = values.count;
    ARRAY_FREE(values);
    free(given);
    return valid;
}

bool shader_use_finish(Reader *reader, ShaderUse *use, ShaderEntry entry, const cJSON *json) {
    const UserShader *shader = use->shader;
    const cJSON *uniforms = json_member(json, "uniforms");
    if (!shader)
        return !uniforms || report_error(reader->diagnostics, json_place(uniforms),
                                         "\"uniforms\" needs a \"shader\"");
    bool is_effect = entry == ENTRY_EFFECT;
    if (!shader->entry_lines[entry] && !(is_effect && shader->entry_lines[ENTRY_MAIN_IMAGE]))
        return report_error(reader->diagnostics, member_place(json, "shader"),
                            "\"%s\" must define %s", shader->files.items[0].path,
                            is_effect ? "vec4 effect(vec2 uv), or Shadertoy's mainImage"
                                      : "void surface(inout Surface s)");
    if (shader->sampler_count > MOST_MATERIAL_TEXTURES)
        return report_error(reader->diagnostics, member_place(json, "shader"),
                            "this shader has %d samplers; the limit is %d", shader->sampler_count,
                            MOST_MATERIAL_TEXTURES);
    return !uniforms || read_uniforms(reader, use, uniforms);
}
