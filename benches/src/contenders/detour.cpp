// A C interface to Recast's baker and DetourCrowd for detour.rs, which passes its handles by
// reference. The settings are those of Recast's own demo.

#include <DetourCrowd.h>

#include "recast.h"

struct Crowd {
    Owned<dtNavMesh> mesh{dtAllocNavMesh(), dtFreeNavMesh};
    Owned<dtCrowd> crowd{dtAllocCrowd(), dtFreeCrowd};
    dtCrowdAgentParams agent{};
};

extern "C" {

bool mesh_vertex(const rcPolyMesh* const& mesh, int index, float* at) {
    if (index < 0 || index >= mesh->nverts) return false;
    at[0] = mesh->verts[3 * index] * mesh->cs;
    at[1] = mesh->verts[3 * index + 2] * mesh->cs;
    return true;
}

// Returns the number of corners; 0 past the last polygon.
int mesh_polygon(const rcPolyMesh* const& mesh, int index, int* corners) {
    if (index < 0 || index >= mesh->npolys) return 0;
    const unsigned short* first = mesh->polys + 2 * index * mesh->nvp;
    return int(std::copy(first, std::find(first, first + mesh->nvp, RC_MESH_NULL_IDX), corners) - corners);
}

void mesh_free(rcPolyMesh* const& mesh) { rcFreePolyMesh(mesh); }

Crowd* crowd_new(const rcPolyMesh* const& mesh, int capacity, float radius, float height) {
    auto made = std::make_unique<Crowd>();
    if (!load(*made->mesh, *mesh, radius, height)) return nullptr;
    if (!made->crowd->init(capacity, radius, made->mesh.get())) return nullptr;

    // The demo's "high" quality, which is its default.
    dtObstacleAvoidanceParams avoidance = *made->crowd->getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = 7;
    avoidance.adaptiveRings = 3;
    avoidance.adaptiveDepth = 3;
    made->crowd->setObstacleAvoidanceParams(0, &avoidance);

    made->agent.radius = radius;
    made->agent.height = height;
    made->agent.collisionQueryRange = 12 * radius;
    made->agent.pathOptimizationRange = 30 * radius;
    made->agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                              DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    return made.release();
}

bool crowd_add(Crowd*& self, float x, float z, float speed, float acceleration) {
    const float at[3] = {x, 0, z};
    self->agent.maxSpeed = speed;
    self->agent.maxAcceleration = acceleration;
    const dtCrowdAgent* agent = self->crowd->getAgent(self->crowd->addAgent(at, &self->agent));
    return agent && agent->state == DT_CROWDAGENT_STATE_WALKING;
}

bool crowd_send(Crowd*& self, int agent, float x, float z) {
    dtCrowd& crowd = *self->crowd;
    const float to[3] = {x, 0, z};
    float nearest[3];
    dtPolyRef polygon = 0;
    crowd.getNavMeshQuery()->findNearestPoly(to, crowd.getQueryHalfExtents(), crowd.getFilter(0), &polygon, nearest);
    return crowd.requestMoveTarget(agent, polygon, nearest);
}

void crowd_step(Crowd*& self, float seconds) { self->crowd->update(seconds, nullptr); }

bool crowd_position(Crowd* const& self, int index, float* at) {
    const dtCrowdAgent* agent = self->crowd->getAgent(index);
    if (!agent) return false;
    at[0] = agent->npos[0];
    at[1] = agent->npos[2];
    return true;
}

void crowd_free(Crowd* const& self) { delete self; }
}
