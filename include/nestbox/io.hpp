// Everything in nestbox::io: reading meshes, and reading and writing colliders.
#pragma once

#include <nestbox/colliders.hpp>
#include <nestbox/read_mesh.hpp>
#include <nestbox/read_scene.hpp>
