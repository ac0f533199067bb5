#include "bullet.h"

#include "bench.h"

#include <BulletCollision/CollisionDispatch/btSimulationIslandManager.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <vector>

namespace {

constexpr int x_axis = 0, y_axis = 1, z_axis = 2;
constexpr int reference_sub_steps = 8;
constexpr float gravity = float(JN_GRAVITY);
// The engine's acceleration for each m/s that the speed is short.
constexpr float engine_gain = 2;

size_t heap_bytes;

struct alignas(16) block_header {
    size_t bytes;
};

void *counted_allocate(size_t bytes, int alignment) {
    require(size_t(alignment) <= alignof(block_header), "Bullet asked for an unexpected alignment");
    auto *header = static_cast<block_header *>(allocate(1, sizeof(block_header) + bytes));
    header->bytes = bytes;
    heap_bytes += bytes;
    return header + 1;
}

void counted_free(void *memory) {
    if (!memory) return;
    block_header *header = static_cast<block_header *>(memory) - 1;
    heap_bytes -= header->bytes;
    free(header);
}

struct nearest_triangle : btTriangleRaycastCallback {
    using btTriangleRaycastCallback::btTriangleRaycastCallback;
    btVector3 normal{0, 0, 1};

    btScalar reportHit(const btVector3 &hit_normal, btScalar fraction, int /*part*/, int /*triangle*/) override {
        normal = hit_normal;
        return fraction;
    }
};

// A sight line needs no nearest hit. Bullet cannot be told to stop at the first, but this spares it every later test.
struct any_triangle : nearest_triangle {
    using nearest_triangle::nearest_triangle;

    void processTriangle(btVector3 *triangle, int part, int index) override {
        if (m_hitFraction >= 1) nearest_triangle::processTriangle(triangle, part, index);
    }
};

// The scene's ground, and the shortest way that Bullet has to cast a ray at it.
struct heightfield : btVehicleRaycaster {
    btHeightfieldTerrainShape shape;
    btVector3 centre; // Bullet puts a heightfield's origin in the middle of its bounds.

    // Flipped quad edges run from south-west to north-east, like the scene's.
    heightfield(const scene &hills, float reach)
        : shape(hills.samples, hills.samples, hills.heights, -reach, reach, z_axis, true),
          centre(float(hills.samples - 1) / 2, float(hills.samples - 1) / 2, 0) {
    }

    void *castRay(const btVector3 &from, const btVector3 &to, btVehicleRaycasterResult &result) override {
        nearest_triangle hit(from - centre, to - centre);
        shape.performRaycast(&hit, hit.m_from, hit.m_to);
        if (hit.m_hitFraction >= 1) return nullptr;
        result.m_distFraction = hit.m_hitFraction;
        result.m_hitPointInWorld = from.lerp(to, hit.m_hitFraction);
        result.m_hitNormalInWorld = hit.normal;
        return this;
    }
};

float furthest_height(const scene &hills) {
    const auto [low, high] = std::minmax_element(hills.heights, hills.heights + hills.samples * hills.samples);
    return std::max(-*low, *high);
}

// Points on both sides of each diagonal, along a line across the map.
void require_same_ground(heightfield &ground, const scene &hills) {
    for (int i = 0; i < hills.samples - 1; i++) {
        const float x = float(i) + 0.5F, y = float(i) + (i % 2 ? 0.4F : 0.6F);
        const btVector3 point(x, y, jn_terrain_height(hills.terrain, x, y)), up(0, 0, 1);
        btVehicleRaycaster::btVehicleRaycasterResult hit;
        require(ground.castRay(point + up, point - up, hit) && hit.m_hitPointInWorld.distance(point) < 2e-4F,
                "Bullet's ground is not jounce's");
    }
}

struct dynamics {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btRigidBody ground;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    btDefaultVehicleRaycaster rays{&world};

    explicit dynamics(heightfield &field) : ground(0, nullptr, &field.shape) {
        ground.setWorldTransform(btTransform(btQuaternion::getIdentity(), field.centre));
        world.addRigidBody(&ground);
        world.setGravity({0, 0, -gravity});
        world.setForceUpdateAllAabbs(false);
        world.getSimulationIslandManager()->setSplitIslands(false);
        broadphase.m_deferedcollide = true;
    }
};

// Not the box shape's own inertia, which counts its collision margin.
btVector3 box_inertia(const jn_kind_def &kind) {
    const btVector3 size(kind.size[0], kind.size[1], kind.size[2]), square = size * size;
    return btVector3(square.y() + square.z(), square.x() + square.z(), square.x() + square.y()) * (kind.mass / 12);
}

// The share of the weight that a wheel at `x` carries when equal springs hold the hull level.
float weight_share(const jn_kind_def &kind, float x) {
    const auto count = float(kind.wheel_count);
    float mean = 0, scatter = 0;
    for (int i = 0; i < kind.wheel_count; i++)
        mean += kind.wheels[i][0] / count;
    for (int i = 0; i < kind.wheel_count; i++)
        scatter += (kind.wheels[i][0] - mean) * (kind.wheels[i][0] - mean);
    return 1 / count - mean * (x - mean) / scatter;
}

struct vehicle {
    BT_DECLARE_ALIGNED_ALLOCATOR();
    btRigidBody hull;
    btRaycastVehicle wheels;
    float wanted_speed = 0;

    vehicle(const jn_kind_def &kind, btCollisionShape *box, btVehicleRaycaster *rays)
        : hull(kind.mass, nullptr, box, box_inertia(kind)), wheels({}, &hull, rays) {
        hull.setActivationState(DISABLE_DEACTIVATION);
        wheels.setCoordinateSystem(y_axis, z_axis, x_axis);
        wheels.m_wheelInfo.reserve(kind.wheel_count);

        // Like jounce's, Bullet's springs and dampers are given for each unit of mass.
        const float omega = float(2 * JN_PI) * kind.frequency, count = float(kind.wheel_count);
        btRaycastVehicle::btVehicleTuning tuning;
        tuning.m_suspensionStiffness = omega * omega / count;
        tuning.m_suspensionCompression = tuning.m_suspensionDamping = 2 * kind.damping * omega / count;
        tuning.m_maxSuspensionForce = BT_LARGE_FLOAT;
        for (int i = 0; i < kind.wheel_count; i++) {
            const float x = kind.wheels[i][0], y = kind.wheels[i][1];
            const float sag = gravity * weight_share(kind, x) / tuning.m_suspensionStiffness;
            const float unloaded_length = kind.ride_height - kind.wheel_radius + sag;
            wheels.addWheel({x, y, 0}, {0, 0, -1}, {0, -1, 0}, unloaded_length, kind.wheel_radius, tuning, x > 0)
                .m_rollInfluence = kind.lean;
        }
    }

    void start(const course &path, const jn_terrain *terrain, float ride_height) {
        float normal[3];
        jn_terrain_normal(terrain, path.position[0], path.position[1], normal);
        const btVector3 up(normal[0], normal[1], normal[2]);
        const btQuaternion turn = shortestArcQuat({0, 0, 1}, up) * btQuaternion({0, 0, 1}, float(path.heading));
        const float z = jn_terrain_height(terrain, path.position[0], path.position[1]) + ride_height / up.z();
        hull.setCenterOfMassTransform(btTransform(turn, {float(path.position[0]), float(path.position[1]), z}));
        hull.setLinearVelocity(wheels.getForwardVector() * float(path.speed));
        hull.setAngularVelocity(up * float(path.turn_rate));
    }

    // Each wheel points along its own circle about a centre abeam of the last axle, so that none scrubs.
    void steer(float curvature) {
        float last_axle = 0;
        for (int i = 0; i < wheels.getNumWheels(); i++)
            last_axle = std::min(last_axle, wheels.m_wheelInfo[i].m_chassisConnectionPointCS.x());
        for (int i = 0; i < wheels.getNumWheels(); i++) {
            const btVector3 &at = wheels.m_wheelInfo[i].m_chassisConnectionPointCS;
            wheels.setSteeringValue(std::atan2(curvature * (at.x() - last_axle), 1 - curvature * at.y()), i);
        }
    }

    void work_engine(const jn_kind_def &kind) {
        const btVector3 forward = wheels.getForwardVector();
        const float shortfall = wanted_speed - forward.dot(hull.getLinearVelocity());
        const float push = std::clamp(engine_gain * shortfall, -kind.braking, kind.acceleration) + gravity * forward.z();
        for (int i = 0; i < kind.wheel_count; i++)
            wheels.m_wheelInfo[i].m_engineForce = push * kind.mass / float(kind.wheel_count);
    }

    void step_by_hand(float dt) {
        wheels.updateVehicle(dt);
        hull.setLinearVelocity(hull.getLinearVelocity() - btVector3(0, 0, gravity * dt));
        btTransform next;
        hull.predictIntegratedTransform(dt, next);
        hull.proceedToTransform(next);
    }
};

} // namespace

struct bullet_fleet {
    jn_kind_def kind;
    int sub_steps;
    heightfield ground;
    btBoxShape box;
    std::vector<std::unique_ptr<vehicle>> vehicles;
    std::unique_ptr<dynamics> stock; // After the vehicles, since a world must go before its bodies.
    size_t bytes = 0;

    bullet_fleet(const scene &hills, const jn_kind_def &def, bullet_mode mode)
        : kind(def), sub_steps(mode == BULLET_REFERENCE ? reference_sub_steps : 1), ground(hills, furthest_height(hills)),
          box(btVector3(def.size[0], def.size[1], def.size[2]) / 2),
          stock(mode == BULLET_BAREST ? nullptr : std::make_unique<dynamics>(ground)) {
    }
};

bullet_fleet *bullet_fleet_create(const scene *hills, const jn_kind_def *kind, bullet_mode mode) {
    btAlignedAllocSetCustomAligned(counted_allocate, counted_free);
    auto *fleet = new bullet_fleet(*hills, *kind, mode);
    require_same_ground(fleet->ground, *hills);
    btVehicleRaycaster *rays = &fleet->ground;
    if (fleet->stock) rays = &fleet->stock->rays;

    const size_t before = heap_bytes;
    for (size_t i = 0; i < hills->units; i++) {
        const course &path = hills->courses[i];
        vehicle &added = *fleet->vehicles.emplace_back(std::make_unique<vehicle>(*kind, &fleet->box, rays));
        added.start(path, hills->terrain, kind->ride_height);
        bullet_drive(fleet, i, path.speed, path.speed > 0 ? path.turn_rate / path.speed : 0);
        added.hull.setFlags(mode == BULLET_REFERENCE ? BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY : 0);
        if (!fleet->stock) continue;
        // With an empty mask, a hull meets no other hull, no ground and no ray.
        fleet->stock->world.addRigidBody(&added.hull, btBroadphaseProxy::DefaultFilter, 0);
        fleet->stock->world.addAction(&added.wheels);
    }
    fleet->bytes = heap_bytes - before;
    return fleet;
}

void bullet_fleet_destroy(bullet_fleet *fleet) {
    delete fleet;
}

void step_bullet_fleet(void *context) {
    bullet_fleet &fleet = *static_cast<bullet_fleet *>(context);
    const size_t before = heap_bytes;
    const auto dt = float(STEP_SECONDS / fleet.sub_steps);
    for (int i = 0; i < fleet.sub_steps; i++) {
        for (const auto &driven : fleet.vehicles) {
            driven->work_engine(fleet.kind);
            if (!fleet.stock) driven->step_by_hand(dt);
        }
        if (fleet.stock) fleet.stock->world.stepSimulation(dt, 0);
    }
    fleet.bytes += heap_bytes - before;
}

void bullet_drive(bullet_fleet *fleet, size_t index, double speed, double curvature) {
    fleet->vehicles[index]->wanted_speed = float(speed);
    fleet->vehicles[index]->steer(float(curvature));
}

vehicle_state bullet_read(const bullet_fleet *fleet, size_t index) {
    const vehicle &read = *fleet->vehicles[index];
    const btVector3 &at = read.hull.getCenterOfMassPosition(), &velocity = read.hull.getLinearVelocity();
    btScalar heading, pitch, roll;
    read.hull.getWorldTransform().getBasis().getEulerZYX(heading, pitch, roll);
    uint32_t contacts = 0;
    for (int i = 0; i < read.wheels.getNumWheels(); i++)
        contacts += read.wheels.m_wheelInfo[i].m_wheelsSuspensionForce > 0;
    const double speed = velocity.x() * std::cos(heading) + velocity.y() * std::sin(heading);
    return {{at.x(), at.y(), at.z()},
            {heading, pitch, roll},
            speed,
            contacts,
            read.hull.isActive() ? 0 : uint32_t{JN_STATE_ASLEEP}};
}

size_t bullet_bytes(const bullet_fleet *fleet) {
    return fleet->bytes;
}

struct bullet_ground {
    heightfield field;
};

bullet_ground *bullet_ground_create(const scene *hills, int chunk) {
    auto *ground = new bullet_ground{{*hills, furthest_height(*hills)}};
    require_same_ground(ground->field, *hills);
    if (chunk > 0) ground->field.shape.buildAccelerator(chunk);
    return ground;
}

void bullet_ground_destroy(bullet_ground *ground) {
    delete ground;
}

bool bullet_blocks(const bullet_ground *ground, const double from[3], const double to[3]) {
    const auto local = [ground](const double *at) {
        return btVector3(float(at[0]), float(at[1]), float(at[2])) - ground->field.centre;
    };
    any_triangle hit(local(from), local(to));
    ground->field.shape.performRaycast(&hit, hit.m_from, hit.m_to);
    return hit.m_hitFraction < 1;
}
