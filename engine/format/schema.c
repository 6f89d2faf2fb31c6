#include "format/schema.h"

#include "format/reader.h"
#include "format/track_data.h"

#include <assert.h>
#include <string.h>

// Parses JSON that is written with ' for ".
__attribute__((format(printf, 1, 2))) static cJSON *literal(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_append_list(&text, format, arguments);
    va_end(arguments);
    for (char *quote = text.items; (quote = strchr(quote, '\''));)
        *quote = '"';
    cJSON *json = cJSON_Parse(text.items);
    assert(json);
    ARRAY_FREE(text);
    return json;
}

static cJSON *with(cJSON *json, const char *key, cJSON *value) {
    cJSON_AddItemToObject(json, key, value);
    return json;
}

// Adds to the list under `key`, making the list if need be.
static cJSON *with_item(cJSON *json, const char *key, cJSON *item) {
    cJSON *list = cJSON_GetObjectItemCaseSensitive(json, key);
    cJSON_AddItemToArray(list ? list : cJSON_AddArrayToObject(json, key), item);
    return json;
}

static cJSON *reference_to(const char *name) {
    return literal("{'$ref': '#/definitions/%s'}", name);
}

// The empty definition, to be filled; NULL if it has been started already.
static cJSON *start_definition(cJSON *definitions, const char *name) {
    bool exists = cJSON_GetObjectItemCaseSensitive(definitions, name);
    return exists ? NULL : cJSON_AddObjectToObject(definitions, name);
}

static cJSON *with_range(cJSON *json, const Field *field) {
    if (field->min == field->max)
        return json;
    cJSON_AddNumberToObject(json, field->above_min ? "exclusiveMinimum" : "minimum", field->min);
    cJSON_AddNumberToObject(json, "maximum", field->max);
    return json;
}

static cJSON *numbers_value(const Field *field) {
    const Kind *kind = field->kind;
    const char *number = kind->whole ? "integer" : "number";
    cJSON *one = with_range(literal("{'type': ['%s']}", number), field);
    if (kind->parts == 1)
        return one;
    cJSON *list =
        literal("{'type': ['array'], 'minItems': %d, 'maxItems': %d}", kind->parts, kind->parts);
    if (kind->one_for_all)
        with_item(with_range(list, field), "type", cJSON_CreateString(number));
    return with(list, "items", one);
}

static cJSON *color_value(cJSON *definitions) {
    cJSON *definition = start_definition(definitions, "color");
    if (definition) {
        cJSON *names = cJSON_CreateObject();
        for (size_t i = 0; color_name(i); i++)
            with_item(names, "enum", cJSON_CreateString(color_name(i)));
        with_item(definition, "anyOf",
                  literal("{'type': 'string', 'format': 'color-hex', "
                          "'pattern': '^#([0-9a-fA-F]{3}){1,2}$'}"));
        with_item(definition, "anyOf", names);
        with_item(definition, "anyOf",
                  literal("{'type': 'array', 'minItems': 3, 'maxItems': 3, "
                          "'items': {'type': 'number', 'minimum': 0, 'maximum': 1}}"));
    }
    return reference_to("color");
}

static cJSON *with_word(cJSON *json, const Word *word) {
    with_item(json, "enum", cJSON_CreateString(word->word));
    return word->alias ? with_item(json, "enum", cJSON_CreateString(word->alias)) : json;
}

static cJSON *word_value(const Field *field) {
    cJSON *json = cJSON_CreateObject();
    for (const Word *word = field->words; word->word; word++) {
        with_word(json, word);
        for (int spelling = 0; field->words->doc && spelling < (word->alias ? 2 : 1); spelling++)
            with_item(json, "markdownEnumDescriptions",
                      cJSON_CreateString(word->doc ? word->doc : ""));
    }
    return json;
}

static cJSON *either(cJSON *first, cJSON *second) {
    return with_item(with_item(cJSON_CreateObject(), "anyOf", first), "anyOf", second);
}

static cJSON *table_value(cJSON *definitions, const Table *table);
static cJSON *complete_table_value(cJSON *definitions, const Table *table);

// One value of the field's kind: not a list of them, a track or null.
static cJSON *plain_value(cJSON *definitions, const Field *field) {
    const Kind *kind = field->kind;
    if (kind->schema)
        return literal("%s", kind->schema);
    if (kind == &color_kind)
        return color_value(definitions);
    if (kind->parts)
        return numbers_value(field);
    if (kind == &word_pair_kind)
        return either(word_value(field),
                      with(literal("{'type': 'array', 'minItems': 2, 'maxItems': 2}"), "items",
                           word_value(field)));
    if (field->words)
        return word_value(field);
    if (kind == &catalog_kind)
        return with(literal("{'type': ['object']}"), "additionalProperties",
                    either(table_value(definitions, field->table), literal("{'type': 'null'}")));
    if (kind == &shared_kind)
        return either(complete_table_value(definitions, field->table),
                      literal("{'type': 'string'}"));
    if (field->table)
        return complete_table_value(definitions, field->table);
    if (kind == &flag_kind)
        return literal("{'type': ['boolean']}");
    return field_takes_text(field) ? literal("{'type': ['string']}") : cJSON_CreateObject();
}

// Fields of one kind and range share a definition, such as track_of_a_number_from_0_to_1.
static cJSON *track_of(cJSON *definitions, const Field *field) {
    Text name = {0};
    text_append(&name, "track of %s%s", field->kind->description,
                field->min != field->max ? " " : "");
    field_describe_range(field, &name);
    for (char *mark = name.items; (mark = strpbrk(mark, " [],+"));)
        *mark = '_';
    cJSON *definition = start_definition(definitions, name.items);
    if (definition) {
        cJSON *key = literal("{'type': 'array', 'minItems': 2, 'maxItems': 3, "
                             "'items': [{'type': 'number'}]}");
        with_item(key, "items", plain_value(definitions, field));
        with_item(key, "items", word_value(table_field(&track_table, "ease")));
        with_item(definition, "allOf", table_value(definitions, &track_table));
        with(cJSON_AddObjectToObject(definition, "properties"), "keys",
             with(cJSON_CreateObject(), "items", key));
    }
    cJSON *reference = reference_to(name.items);
    ARRAY_FREE(name);
    return reference;
}

// A list of types gets clearer messages from validators than a list of choices does.
static cJSON *or_track_or_null(cJSON *value, cJSON *track) {
    if (!value->child)
        return value;
    if (cJSON_HasObjectItem(value, "type")) {
        if (track)
            with(with(with_item(value, "type", cJSON_CreateString("object")), "if",
                      literal("{'type': 'object'}")),
                 "then", track);
        return with_item(value, "type", cJSON_CreateString("null"));
    }
    if (!cJSON_HasObjectItem(value, "anyOf"))
        value = with_item(cJSON_CreateObject(), "anyOf", value);
    if (track)
        with_item(value, "anyOf", track);
    return with_item(value, "anyOf", literal("{'type': 'null'}"));
}

static cJSON *property(cJSON *definitions, const Field *field) {
    cJSON *json = plain_value(definitions, field);
    if (field->most)
        json = with(literal("{'type': ['array'], 'maxItems': %zu}", field->most), "items", json);
    if (!field->required)
        json = or_track_or_null(json, field->animated ? track_of(definitions, field) : NULL);
    else if (cJSON_HasObjectItem(json, "$ref")) // which would hide what stands beside it
        json = with_item(cJSON_CreateObject(), "allOf", json);
    cJSON_AddStringToObject(json, "description", field->doc);
    if (!field->fallback)
        return json;
    cJSON *fallback = cJSON_ParseWithOpts(field->fallback, NULL, true);
    return with(json, "default", fallback ? fallback : cJSON_CreateString(field->fallback));
}

typedef ARRAY(const Field *) Fields;

// With `type` below 0, the keys that every type has; otherwise those of that type alone.
static Fields own_fields(const Table *table, int type) {
    Fields fields = {0};
    for (const Field *field = table->fields; field->key; field++)
        if (type < 0 ? !field->types : field->types && field_applies(field, type))
            ARRAY_PUSH(fields, field);
    const Table *details = type < 0 ? NULL : table_types(table)[type].details;
    for (const Field *field = details ? details->fields : NULL; field && field->key; field++)
        if (field_applies(field, type))
            ARRAY_PUSH(fields, field);
    return fields;
}

// Adds each of those keys that `names` does not have yet.
static void allow_keys(cJSON *names, const Table *table, int type) {
    Fields fields = own_fields(table, type);
    FOR_EACH (field, fields) {
        const cJSON *name = cJSON_GetArrayItem(cJSON_GetObjectItem(names, "enum"), 0);
        while (name && strcmp(name->valuestring, (*field)->key) != 0)
            name = name->next;
        if (!name)
            with_item(names, "enum", cJSON_CreateString((*field)->key));
    }
    ARRAY_FREE(fields);
}

static cJSON *with_required(cJSON *json, const Table *table, int type) {
    Fields fields = own_fields(table, type);
    FOR_EACH (field, fields)
        if ((*field)->required)
            with_item(json, "required", cJSON_CreateString((*field)->key));
    ARRAY_FREE(fields);
    return json;
}

static cJSON *with_keys(cJSON *json, cJSON *definitions, const Table *table, int type) {
    cJSON *properties = cJSON_AddObjectToObject(json, "properties");
    Fields fields = own_fields(table, type);
    FOR_EACH (field, fields)
        with(properties, (*field)->key, property(definitions, *field));
    ARRAY_FREE(fields);
    return table_base_field(table) ? json : with_required(json, table, type);
}

static void add_example(cJSON *json, const Table *table, const Word *type) {
    Text example = {0};
    table_write_example(table, type, &example);
    if (example.count)
        with_item(json, "examples", cJSON_Parse(example.items));
    ARRAY_FREE(example);
}

// {"if": the thing is of that type, "then": consequence}. With no "type", it is of the first type,
// unless it has a base to take one from.
static cJSON *for_type(const Table *table, int type, cJSON *consequence) {
    cJSON *condition = literal("{'type': 'object', 'required': ['type']}");
    with(cJSON_AddObjectToObject(condition, "properties"), "type",
         with_word(cJSON_CreateObject(), &table_types(table)[type]));
    if (type == 0 && !table->fields->required) {
        const Field *base = table_base_field(table);
        cJSON *untyped = literal("{'type': 'object', 'properties': {'type': {'type': 'null'}}}");
        if (base)
            with(untyped, "not", literal("{'required': ['%s']}", base->key));
        condition = either(condition, untyped);
    }
    return with(with(cJSON_CreateObject(), "if", condition), "then", consequence);
}

static void add_types(cJSON *json, cJSON *definitions, const Table *table) {
    const Word *types = table_types(table);
    cJSON *all_names = cJSON_CreateObject();
    allow_keys(all_names, table, -1);
    for (int type = 0; types[type].word; type++) {
        cJSON *own = with_keys(cJSON_CreateObject(), definitions, table, type);
        cJSON *names = cJSON_AddObjectToObject(own, "propertyNames");
        allow_keys(names, table, -1);
        allow_keys(names, table, type);
        allow_keys(all_names, table, type);
        with_item(json, "allOf", for_type(table, type, own));
        add_example(json, table, &types[type]);
    }
    const Field *base = table_base_field(table);
    if (base) // its type cannot be known, so it may have the keys of any
        with_item(
            json, "allOf",
            with(literal("{'if': {'required': ['%s'], 'not': {'required': ['type']}}}", base->key),
                 "then", with(cJSON_CreateObject(), "propertyNames", all_names)));
    else
        cJSON_Delete(all_names);
}

static void describe_table(cJSON *json, cJSON *definitions, const Table *table) {
    cJSON_AddStringToObject(json, "description", table->doc);
    with(json, "type", table->shorthand ? literal("['object', 'string']") : literal("'object'"));
    if (table->shorthand)
        with(with(json, "if", literal("{'type': 'string'}")), "then",
             plain_value(definitions, table_field(table, table->shorthand)));
    with_keys(json, definitions, table, -1);
    add_example(json, table, NULL);
    if (table_types(table))
        add_types(json, definitions, table);
    else
        cJSON_AddFalseToObject(json, "additionalProperties");
}

static cJSON *table_value(cJSON *definitions, const Table *table) {
    cJSON *definition = start_definition(definitions, table->name);
    if (definition)
        describe_table(definition, definitions, table);
    return reference_to(table->name);
}

// A base may leave out a required key for its users to give, and they may leave it to the base.
static cJSON *complete_table_value(cJSON *definitions, const Table *table) {
    const Field *base = table_base_field(table);
    if (!base)
        return table_value(definitions, table);
    Text name = {0};
    text_append(&name, "complete_%s", table->name);
    cJSON *definition = start_definition(definitions, name.items);
    if (definition) {
        with_item(definition, "allOf", table_value(definitions, table));
        with(definition, "if", literal("{'required': ['%s']}", base->key));
        cJSON *alone = with_required(cJSON_AddObjectToObject(definition, "else"), table, -1);
        for (int type = 0; table_types(table) && table_types(table)[type].word; type++) {
            cJSON *required = with_required(cJSON_CreateObject(), table, type);
            if (required->child)
                with_item(alone, "allOf", for_type(table, type, required));
            else
                cJSON_Delete(required);
        }
    }
    cJSON *reference = reference_to(name.items);
    ARRAY_FREE(name);
    return reference;
}

char *schema_write(const Table *root) {
    // VS Code reads the last two, and then accepts what the engine does.
    cJSON *json = literal("{'$schema': 'http://json-schema.org/draft-07/schema#', "
                          "'title': 'Diorama scene', "
                          "'allowComments': true, 'allowTrailingCommas': true}");
    cJSON *definitions = cJSON_CreateObject();
    describe_table(json, definitions, root);
    char *printed = cJSON_Print(with(json, "definitions", definitions));
    Text text = {0};
    text_append(&text, "%s\n", printed);
    cJSON_free(printed);
    cJSON_Delete(json);
    return text.items;
}
