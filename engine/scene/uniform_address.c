// Lets a path lead into `uniforms`, whose keys are those that the GLSL declares.
#include "scene/tables.h"

#define NUMBERS(count, is_whole)                                                                   \
    { .parts = (count), .whole = (is_whole) }
#define UNIFORM(of_kind, ...)                                                                      \
    {                                                                                              \
        .key = "uniform", .kind = &(of_kind), .offset = offsetof(UniformValue, parts),             \
        .doc = "A uniform that the shader declares.", __VA_ARGS__                                  \
    }
#define WHOLE WITHIN(-LARGEST_WHOLE_UNIFORM, LARGEST_WHOLE_UNIFORM), ANIMATED
#define UNSIGNED WITHIN(0, LARGEST_WHOLE_UNIFORM), ANIMATED

static const Kind whole_kinds[] = {NUMBERS(1, true), NUMBERS(2, true), NUMBERS(3, true)};
// By base, then by the number of parts.
static const Field vector_fields[][3] = {
    [GLSL_FLOAT] = {UNIFORM(number_kind, ANIMATED), UNIFORM(vector2_kind, ANIMATED),
                    UNIFORM(vector3_kind, ANIMATED)},
    [GLSL_INT] = {UNIFORM(whole_kinds[0], WHOLE), UNIFORM(whole_kinds[1], WHOLE),
                  UNIFORM(whole_kinds[2], WHOLE)},
    [GLSL_UINT] = {UNIFORM(whole_kinds[0], UNSIGNED), UNIFORM(whole_kinds[1], UNSIGNED),
                   UNIFORM(whole_kinds[2], UNSIGNED)},
    [GLSL_BOOL] = {UNIFORM(whole_kinds[0], SHARE, ANIMATED),
                   UNIFORM(whole_kinds[1], SHARE, ANIMATED),
                   UNIFORM(whole_kinds[2], SHARE, ANIMATED)},
};
static const Field color_field = UNIFORM(color_kind, ANIMATED);
static const Field other_field = UNIFORM(ignored_kind, .animated = false);

static const Field *vector_field(const GlslType *type, int parts) {
    return &vector_fields[type->base == GLSL_MATRIX ? GLSL_FLOAT : type->base][parts - 1];
}

// Four or more numbers are more than a track holds, so they are a list, which cannot be bound.
static size_t count_parts(const Address *address) {
    return (size_t)((const UniformValue *)address->owner)->declared->type->parts;
}

static Address part(const Address *address, size_t index) {
    UniformValue *value = (UniformValue *)address->owner;
    return (Address){address->owner, vector_field(value->declared->type, 1), &value->parts[index],
                     .is_fixed = true};
}

static const Kind parts_kind = {.children = &(const Children){count_parts, part, .is_list = true}};
static const Field parts_field = UNIFORM(parts_kind, .animated = false);

static Address value_address(UniformValue *value, bool is_fixed) {
    const GlslType *type = value->declared->type;
    const Field *field = type->base == GLSL_SAMPLER ? &other_field
                         : value->is_color          ? &color_field
                         : type->parts <= 3         ? vector_field(type, type->parts)
                         : value->node.tracks       ? &other_field
                                                    : &parts_field;
    return (Address){&value->node, field, value->parts, .is_fixed = is_fixed};
}

// An array's address has its first value as the owner, and its ShaderUse as the member.
static size_t count_elements(const Address *address) {
    const UniformValue *first = (const UniformValue *)address->owner;
    size_t count = 0;
    FOR_EACH (value, ((const ShaderUse *)address->member)->values)
        count += value->declared == first->declared;
    return count;
}

static Address element(const Address *address, size_t index) {
    return value_address((UniformValue *)address->owner + index, address->is_fixed);
}

static const Kind array_kind = {.children =
                                    &(const Children){count_elements, element, .is_list = true}};
static const Field array_field = UNIFORM(array_kind, .animated = false);

static Address uniform_address(const Address *table, const DeclaredUniform *declared) {
    ShaderUse *use = table->member;
    FOR_EACH (value, use->values) {
        if (value->declared == declared && declared->is_array)
            return (Address){(Node *)&value->node, &array_field, use, .is_fixed = table->is_fixed};
        if (value->declared == declared)
            return value_address((UniformValue *)value, table->is_fixed);
    }
    static const UniformValue unset = {.parts = {NAN, NAN, NAN}};
    const GlslType *type = declared->type;
    bool is_vector = !declared->is_array && type->base != GLSL_SAMPLER && type->parts <= 3;
    return (Address){(Node *)&unset.node,
                     is_vector ? vector_field(type, type->parts) : &other_field,
                     (float *)unset.parts, .is_fixed = true};
}

// Counts `*index` down through the uniforms that a scene is meant to set.
static const DeclaredUniform *nth_uniform(const ShaderUse *use, size_t *index) {
    for (size_t i = 0; use->shader && i < use->shader->uniforms.count; i++) {
        const DeclaredUniform *declared = &use->shader->uniforms.items[i];
        if (declared->type && declared->supply == SUPPLY_NOTHING && (*index)-- == 0)
            return declared;
    }
    return NULL;
}

static size_t count_uniforms(const Address *address) {
    size_t left = SIZE_MAX;
    nth_uniform(address->member, &left);
    return SIZE_MAX - left;
}

static Address uniform(const Address *address, size_t index) {
    const DeclaredUniform *declared = nth_uniform(address->member, &index);
    Address child = uniform_address(address, declared);
    child.label = declared->name;
    return child;
}

static void own_values(Directory *directory, const Address *address) {
    ShaderUse *use = address->member;
    directory_unshare(directory, &use->values.items, use->values.count * sizeof(UniformValue));
}

const Children uniform_children = {count_uniforms, uniform, .own = own_values};
