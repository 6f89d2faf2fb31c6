#include "shapes.hpp"

#include <array>
#include <map>

namespace {

void add_rectangle(Mesh &mesh, osg::Vec3 middle, osg::Vec3 right, osg::Vec3 up) {
    osg::Vec3 normal = right ^ up;
    normal.normalize();
    for (float v : {0, 1})
        for (float u : {0, 1})
            mesh.vertices.push_back(
                {middle + right * (u - 0.5f) + up * (v - 0.5f), normal, {u, v}});
    mesh.join_last_rows(2);
}

Mesh box(osg::Vec3 size) {
    osg::Vec3 x(size.x(), 0, 0), y(0, size.y(), 0), z(0, 0, size.z());
    Mesh mesh;
    for (float side : {-1, 1}) {
        add_rectangle(mesh, x * side / 2, z * -side, y);
        add_rectangle(mesh, y * side / 2, x, z * -side);
        add_rectangle(mesh, z * side / 2, x * side, y);
    }
    return mesh;
}

Mesh plane(osg::Vec3 size) {
    Mesh mesh;
    add_rectangle(mesh, {}, {size[0], 0, 0}, {0, 0, -size[1]});
    return mesh;
}

using Triangle = std::array<osg::Vec3, 3>;

// Each corner of a cube has a face towards it, and each of the other twelve lies along an edge.
std::vector<Triangle> icosahedron() {
    constexpr float GOLDEN = 1.618034f;
    std::vector<Triangle> faces;
    for (int signs = 0; signs < 8; signs++) {
        float x = signs & 1 ? 1 : -1, y = signs & 2 ? 1 : -1, z = signs & 4 ? 1 : -1;
        osg::Vec3 a(x, y * GOLDEN, 0), b(0, y, z * GOLDEN), c(x * GOLDEN, 0, z);
        faces.push_back({a, b, c});
        if (x > 0)
            faces.push_back({a, {-x, a.y(), 0}, b});
        if (y > 0)
            faces.push_back({b, {0, -y, b.z()}, c});
        if (z > 0)
            faces.push_back({c, {c.x(), 0, -z}, a});
    }
    for (Triangle &face : faces)
        if ((face[0] ^ face[1]) * face[2] < 0)
            std::swap(face[0], face[1]);
    return faces;
}

void subdivide(Triangle face, int times, std::vector<osg::Vec3> &corners) {
    for (osg::Vec3 &corner : face)
        corner.normalize();
    if (times == 0) {
        corners.insert(corners.end(), face.begin(), face.end());
        return;
    }
    Triangle middle = {face[0] + face[1], face[1] + face[2], face[2] + face[0]};
    subdivide(middle, times - 1, corners);
    for (int i = 0; i < 3; i++)
        subdivide({face[i] * 2, middle[i], middle[(i + 2) % 3]}, times - 1, corners);
}

Level sphere(float radius, int subdivisions) {
    std::vector<osg::Vec3> corners;
    for (const Triangle &face : icosahedron())
        subdivide(face, subdivisions, corners);
    Mesh mesh;
    std::map<std::array<long, 3>, unsigned> seen;
    for (osg::Vec3 corner : corners) {
        osg::Vec3 fine = corner * 4096;
        auto [entry, is_new] = seen.try_emplace(
            {std::lround(fine.x()), std::lround(fine.y()), std::lround(fine.z())}, seen.size());
        if (is_new)
            mesh.vertices.push_back({corner * radius, corner, {}});
        mesh.indices.push_back(entry->second);
    }
    return {mesh, radius * 0.25f / float(1 << 2 * subdivisions)};
}

// Adds a ring of vertices. X of the position and of the normal points away from the axis.
void add_ring(Mesh &mesh, int segments, osg::Vec2 position, osg::Vec2 normal) {
    for (int i = 0; i <= segments; i++) {
        float angle = 2 * osg::PIf * float(i % segments) / float(segments);
        auto turned = [angle](osg::Vec2 flat) {
            return osg::Vec3(flat.x() * std::sin(angle), flat.y(), flat.x() * std::cos(angle));
        };
        mesh.vertices.push_back({turned(position), turned(normal), {}});
    }
}

void add_cap(Mesh &mesh, int segments, float radius, float y) {
    unsigned first = mesh.vertices.size(), up = y > 0;
    add_ring(mesh, segments, {radius, y}, {0, up ? 1.0f : -1.0f});
    for (unsigned i = first + 1; i + 1 < first + segments; i++)
        mesh.indices.insert(mesh.indices.end(), {first, i + 1 - up, i + up});
}

Level turned_shape(const std::string &type, float radius, float height, int segments) {
    Mesh mesh;
    auto add_row = [&](osg::Vec2 position, osg::Vec2 normal) {
        add_ring(mesh, segments, position, normal);
        if (mesh.vertices.size() > size_t(segments) + 1)
            mesh.join_last_rows(segments + 1);
    };
    if (type == "capsule") {
        int rows = (segments + 2) / 4;
        for (int row = 0; row <= 2 * rows + 1; row++) {
            int latitude = row <= rows ? row - rows : row - rows - 1;
            float angle = osg::PI_2f * float(latitude) / float(rows);
            osg::Vec2 normal(std::abs(latitude) == rows ? 0 : std::cos(angle), std::sin(angle));
            add_row(normal * radius + osg::Vec2(0, height / 2 - radius) * (row <= rows ? -1 : 1),
                    normal);
        }
    } else if (type == "cone") {
        // With no normal of its own, the tip takes that of the line which leads up to it.
        add_row({radius, -height / 2}, osg::Vec2(height, radius) / std::hypot(height, radius));
        add_row({0, height / 2}, {0, 1e-3f});
        add_cap(mesh, segments, radius, -height / 2);
    } else {
        add_row({radius, -height / 2}, {1, 0});
        add_row({radius, height / 2}, {1, 0});
        add_cap(mesh, segments, radius, -height / 2);
        add_cap(mesh, segments, radius, height / 2);
    }
    return {mesh, radius * (1 - std::cos(osg::PIf / float(segments)))};
}

} // namespace

Levels shape_levels(Json shape) {
    std::string type = shape["type"].text();
    float radius = shape["radius"].number(0.5f);
    Levels levels;
    if (type == "box" || type == "plane") {
        levels.push_back({(type == "box" ? box : plane)(shape["size"].vector({1, 1, 1})), 0});
    } else if (type == "sphere") {
        for (int times = int(shape["subdivisions"].number(3)); times >= 0; times--)
            levels.push_back(sphere(radius, times));
    } else if (type == "cylinder" || type == "cone" || type == "capsule") {
        float height = shape["height"].number(type == "capsule" ? 2 : 1);
        for (int segments = int(shape["segments"].number(32)); segments >= 3; segments /= 2)
            levels.push_back(turned_shape(type, radius, height, segments));
    } else {
        throw std::runtime_error("unsupported type " + type);
    }
    levels.at(0).error = 0;
    return levels;
}
