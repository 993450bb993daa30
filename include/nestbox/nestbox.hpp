// Shapes, models and queries: all that a game needs at run time. Link nestbox::nestbox.
#pragma once

#include <nestbox/animated_model.hpp>
#include <nestbox/convert.hpp>
#include <nestbox/geometry.hpp>
#include <nestbox/jobs.hpp>
#include <nestbox/mesh.hpp>
#include <nestbox/model.hpp>
#include <nestbox/parts.hpp>
#include <nestbox/primitives.hpp>
#include <nestbox/queries.hpp>
#include <nestbox/result.hpp>
#include <nestbox/shape.hpp>
#include <nestbox/signed_distance.hpp>
#include <nestbox/simd_target.hpp>
#include <nestbox/world.hpp>
