// A value of a scene file. One that is absent reads as the fallback, or as an empty list.
#pragma once

#include <cjson/cJSON.h>
#include <osg/Vec3>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

class Json {
  public:
    using Keys = std::initializer_list<std::string_view>;

    // The document lasts until the program ends.
    static Json load(const std::filesystem::path &path);

    explicit Json(const cJSON *value = nullptr) : node(value) {
    }
    explicit operator bool() const;
    Json operator[](const std::string &key) const;
    std::vector<Json> items() const;

    bool is_text() const;
    std::string text() const;
    float number(float fallback) const;
    // Up to three numbers, or one that stands for all three.
    osg::Vec3 vector(const osg::Vec3 &fallback = {}) const;
    // A vector, or a linear track of vectors.
    osg::Vec3 vector_at(double time) const;
    // In linear light; the fallback is sRGB, as in the file.
    osg::Vec3 color(float fallback_grey) const;

    // Text that is the same for objects that differ only in the `ignored` keys.
    std::string signature(Keys ignored = {}) const;
    // Throws on any other key: the peer must not gain time by leaving out what it cannot draw.
    void allow_only(Keys known) const;

  private:
    const cJSON *node;
};
