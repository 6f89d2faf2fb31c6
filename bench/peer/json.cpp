#include "json.hpp"

#include "base/color.h"

#include <algorithm>
#include <fstream>
#include <sstream>

static bool is_among(std::string_view key, Json::Keys keys) {
    return std::find(keys.begin(), keys.end(), key) != keys.end();
}

Json Json::load(const std::filesystem::path &path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    Json document(cJSON_Parse(text.str().c_str()));
    if (!document)
        throw std::runtime_error("cannot read " + path.string() + " as strict JSON");
    return document;
}

Json::operator bool() const {
    return node != nullptr;
}

Json Json::operator[](const std::string &key) const {
    return Json(cJSON_GetObjectItemCaseSensitive(node, key.c_str()));
}

std::vector<Json> Json::items() const {
    std::vector<Json> all;
    const cJSON *item;
    cJSON_ArrayForEach (item, node)
        all.emplace_back(item);
    return all;
}

bool Json::is_text() const {
    return cJSON_IsString(node);
}

std::string Json::text() const {
    return is_text() ? node->valuestring : "";
}

float Json::number(float fallback) const {
    if (node && !cJSON_IsNumber(node))
        throw std::runtime_error("a value that is not a plain number stands where one must");
    return node ? float(node->valuedouble) : fallback;
}

osg::Vec3 Json::vector(const osg::Vec3 &fallback) const {
    if (!node)
        return fallback;
    if (!cJSON_IsArray(node))
        return osg::Vec3(1, 1, 1) * number(0);
    osg::Vec3 result = fallback;
    const cJSON *item = node->child;
    for (int i = 0; item && i < 3; i++, item = item->next)
        result[i] = Json(item).number(0);
    return result;
}

osg::Vec3 Json::vector_at(double time) const {
    if (!cJSON_IsObject(node))
        return vector();
    allow_only({"keys"});
    osg::Vec3 value;
    float reached = -1e9f;
    for (Json key : (*this)["keys"].items()) {
        std::vector<Json> pair = key.items();
        float arrival = pair.at(0).number(0);
        float share = std::clamp((float(time) - reached) / (arrival - reached), 0.0f, 1.0f);
        value += (pair.at(1).vector() - value) * share;
        reached = arrival;
    }
    return value;
}

osg::Vec3 Json::color(float fallback_grey) const {
    osg::Vec3 encoded = vector(osg::Vec3(1, 1, 1) * fallback_grey);
    return {srgb_to_linear(encoded[0]), srgb_to_linear(encoded[1]), srgb_to_linear(encoded[2])};
}

std::string Json::signature(Keys ignored) const {
    std::string all;
    const cJSON *member;
    cJSON_ArrayForEach (member, node) {
        if (is_among(member->string, ignored))
            continue;
        char *printed = cJSON_PrintUnformatted(member);
        all.append(member->string).append(printed);
        cJSON_free(printed);
    }
    return all;
}

void Json::allow_only(Keys known) const {
    const cJSON *member;
    cJSON_ArrayForEach (member, node)
        if (!is_among(member->string, known))
            throw std::runtime_error(std::string("unsupported key ") + member->string);
}
