// The models under test, and the queries against them.
#pragma once

#include <string>
#include <vector>

#include "harness/geometry.hpp"
#include "harness/random.hpp"

namespace bench {

struct Hull {
  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;
};

// A welded triangle mesh, centered, with its longest side on [-1, 1], and the queries against it.
struct Model {
  std::string name;
  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;
  Vec3 half;    // Half the size of the bounding box.
  bool closed;  // One piece, with every edge run once in each direction.

  Quat rotation;             // For contains, ray, sphere and sweep, the model is turned by this.
  std::vector<Vec3> points;  // World space, like the rays.
  std::vector<Ray> rays, sweeps;
  std::vector<PosePair> near_pairs, far_pairs;
  std::vector<Box> boxes;   // The compound that stands for the model.
  std::vector<Hull> hulls;  // Baked for it, if a file gives them.
};

// On bad input, these say why and exit.
// Reads positions and faces. Welds equal positions, drops unused ones, and splits polygons as fans.
void read_obj(const std::string& path, Model&);
Model load_model(const std::string& path);
std::vector<Box> read_boxes(const std::string& path);
std::vector<Hull> read_hulls(const std::string& path);

// A picture of 512 x 512, row by row, from as far as the rays start, that the model just fits.
std::vector<Ray> camera_rays(const Model&);
// Random rotations, with the first at the origin and the second between two distances from it.
std::vector<PosePair> pose_pairs(Stream, std::size_t count, float nearest, float farthest);
// Poses at which two copies of the model all but touch.
std::vector<PosePair> near_misses(const Model&);

}  // namespace bench
