// Stands for this folder in a build without pugixml.
#include "failure.hpp"
#include "robot/bake_robot.hpp"

namespace nestbox::cli {

ExitStatus bake_robot(const BakeCall& call) {
  throw BadInput(call.models[0] + ": this nestbox was built without pugixml, so it reads no URDF");
}

}  // namespace nestbox::cli
