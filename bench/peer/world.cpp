#include "world.hpp"

#include "fireworks.hpp"
#include "model.hpp"
#include "shadows.hpp"
#include "shapes.hpp"
#include "terrain.hpp"

#include <osg/CullFace>
#include <osg/LOD>
#include <osgUtil/Optimizer>

#include <set>

constexpr float ALLOWED_PIXELS = 0.5f; // of error in a level of detail

static bool moves(Json object) {
    return object["spin"] || object["position"]["keys"];
}

// It casts nothing, and is drawn last, so that no shadow is looked up for a hidden part of it.
static void treat_as_ground(osg::Node &plane, bool is_upper_layer) {
    plane.setNodeMask(CASTS_NO_SHADOW);
    plane.getOrCreateStateSet()->setRenderBinDetails(is_upper_layer ? 1 : 2, "RenderBin");
}

World::Placement::Placement(Json object)
    : track(object["position"]["keys"] ? object["position"] : Json()),
      position(object["position"].vector_at(0)), rotation(object["rotation"].vector()),
      scale(object["scale"].vector({1, 1, 1})), spin(object["spin"].vector()) {
}

osg::Matrix World::Placement::at(double time) const {
    osg::Vec3 angles = (rotation + spin * float(time)) * (osg::PIf / 180);
    osg::Matrix matrix(
        osg::Quat(angles.z(), osg::Z_AXIS, angles.x(), osg::X_AXIS, angles.y(), osg::Y_AXIS));
    matrix.preMultScale(scale);
    matrix.setTrans(track ? track.vector_at(time) : position);
    return matrix;
}

World::World(const Setup &scene_setup) : setup(scene_setup), shading(scene_setup) {
    for (Json object : setup.scene["objects"].items())
        add_object(object);
    shading.finish();
    osgUtil::Optimizer().optimize(top, osgUtil::Optimizer::SPATIALIZE_GROUPS);
    top->getOrCreateStateSet()->setAttributeAndModes(new osg::CullFace);
}

osg::Group *World::root() const {
    return top;
}

bool World::has_blending() const {
    return blends;
}

void World::move_to(double time) {
    for (auto &[node, placement] : moving)
        node->setMatrix(placement.at(time));
}

void World::add_object(Json object) {
    std::string type = object["type"].text();
    if (type == "fireworks") {
        top->addChild(fireworks_node(setup, object));
        blends = true;
    } else if (type == "terrain") {
        for (const osg::ref_ptr<osg::Node> &tile : terrain_tiles(setup, object)) {
            osg::ref_ptr holder = new osg::Group;
            tile->setStateSet(shading.state_of(object["material"]));
            holder->addChild(tile);
            add_lit(holder);
        }
    } else {
        auto &content = contents[object.signature({"position", "rotation", "scale", "spin"})];
        if (!content)
            content = make_content(object);
        Placement placement(object);
        osg::ref_ptr transform = new osg::MatrixTransform(placement.at(0));
        transform->addChild(content);
        add_lit(transform);
        if (type == "plane" && placement.position.y() < 0.1f && setup.shadow_caster())
            treat_as_ground(*transform, placement.position.y() > 0);
        if (moves(object))
            moving.emplace_back(transform, placement);
    }
}

void World::add_lit(osg::Node *node) {
    shading.light(*node);
    top->addChild(node);
}

const Levels &World::levels_of(Json shape) {
    Levels &levels = shapes[shape.signature({"position", "rotation", "scale", "spin", "material"})];
    if (levels.empty()) {
        levels =
            shape["file"] ? model_levels(setup.folder / shape["file"].text()) : shape_levels(shape);
        for (Level &level : levels)
            level.mesh.optimise();
    }
    return levels;
}

void World::gather_parts(Json object, const osg::Matrix &matrix, Json material,
                         std::vector<Part> &parts) {
    object.allow_only({"position", "rotation", "scale", "spin", "material", "prefab", "children",
                       "type", "size", "radius", "height", "segments", "subdivisions", "file"});
    if (object["material"])
        material = object["material"];
    if (object["prefab"])
        gather_parts(setup.scene["prefabs"][object["prefab"].text()], matrix, material, parts);
    if (object["type"])
        parts.push_back({&levels_of(object), matrix, shading.state_of(material)});
    for (Json child : object["children"].items()) {
        if (moves(child))
            throw std::runtime_error("only objects at the top level may move");
        gather_parts(child, Placement(child).at(0) * matrix, material, parts);
    }
}

// One draw for each material, with every part at its coarsest level within the error.
osg::ref_ptr<osg::Node> World::merge_parts(const std::vector<Part> &parts, float error) {
    std::map<osg::StateSet *, Mesh> meshes;
    for (const Part &part : parts) {
        auto level = part.levels->rbegin();
        while (level->error > error)
            ++level;
        meshes[part.state].append(level->mesh, part.matrix);
    }
    osg::ref_ptr group = new osg::Group;
    for (const auto &[state, mesh] : meshes) {
        osg::ref_ptr geometry = mesh.geometry(state->getNumTextureAttributeLists() > 0);
        geometry->setStateSet(state);
        if (meshes.size() == 1)
            return geometry;
        group->addChild(geometry);
    }
    return group;
}

// The object without its own placement, which all the copies of it share.
osg::ref_ptr<osg::Node> World::make_content(Json object) {
    std::vector<Part> parts;
    gather_parts(object, {}, Json(), parts);
    std::set<float> errors;
    for (const Part &part : parts)
        for (const Level &level : *part.levels)
            errors.insert(level.error);
    if (setup.reference || errors.size() <= 1)
        return merge_parts(parts, 0);

    osg::ref_ptr levels = new osg::LOD;
    float reach = setup.pixels_per_metre() / ALLOWED_PIXELS;
    for (float error : errors) {
        auto next = errors.upper_bound(error);
        levels->addChild(merge_parts(parts, error), error * reach,
                         next == errors.end() ? FLT_MAX : *next * reach);
    }
    return levels;
}
