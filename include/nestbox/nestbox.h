// The C API, for C99 and later. docs/c.md is the guide.
//
// Each function does what its namesake in the C++ API does. Throughout:
// - A pointer is borrowed for the call only, unless its comment says otherwise.
// - Null for options, a filter, a transform or a motion means the default one. Any other null
//   input is an error, or in a query hits nothing. A null output is not written.
// - A function that takes a nestbox_error fills it in, on success too.
#pragma once

#include <nestbox/c/animated_model.h>
#include <nestbox/c/bake.h>
#include <nestbox/c/bake_scene.h>
#include <nestbox/c/character.h>
#include <nestbox/c/io.h>
#include <nestbox/c/math.h>
#include <nestbox/c/model.h>
#include <nestbox/c/queries.h>
#include <nestbox/c/scene.h>
#include <nestbox/c/scene_collider.h>
#include <nestbox/c/types.h>
#include <nestbox/c/world.h>
