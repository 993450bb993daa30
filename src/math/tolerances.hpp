// Every tolerance of the core. Each is a share of some length, which its comment names.
//
// Queries cull in float, with padding, and decide in double.
#pragma once

namespace nestbox::detail {

/// A gap this small is a touch, as a share of a shape's radius. It is four float roundings of
/// 2^-24 each: what a size, a scale and a rotation that were meant to be exact can be off by.
inline constexpr double touch_tolerance = 0x1p-22;

/// What a few dozen operations in double can be off by, as a share of the largest coordinate.
inline constexpr double double_error = 0x1p-46;

/// The same after an iteration such as GJK. A shorter gap has no direction that can be trusted.
inline constexpr double gjk_error = 16 * double_error;
/// The same for two posed shapes, as a share of their reaches: posing comes on top of GJK.
inline constexpr double pair_error = 4 * gjk_error;

/// A closed form is sure of a gap wider than this, as a share of the sum of both shapes' half sizes
/// and radii. It exceeds every touch tolerance: a box's is at most the square root of 3 of them.
inline constexpr double sure_gap = 4 * touch_tolerance;

/// The same for the kernels in Float4, as a share of that sum plus the offset between the shapes:
/// the sure gap, and a hundred float roundings on top.
inline constexpr float float_sure_gap = 0x1p-17F;
/// Those take lengths, speeds and squared quaternions between this and its inverse, so that nothing
/// overflows, and what underflows does not matter.
inline constexpr float float_range = 0x1p-24F;

/// The normal of a triangle thinner than 1e-8 of its length is noise. This is that share, squared.
inline constexpr double sliver_square = 1e-16;
/// Below this sine, the cross product of two edges is off by over 1e-6, and they count as parallel.
inline constexpr double parallel_sine = 1e-10;
/// The same, squared, for a path and an edge, where only the side of the product matters.
inline constexpr double parallel_path_square = 1e-24;
/// Below this sine, a hint is too near a frame's first axis to give the second.
inline constexpr double frame_sine = 1e-6;
/// A ray is in a triangle's plane once rounding can move its crossing by this share of an edge.
inline constexpr double edge_on_share = 1.0 / 16;
/// In cells of the inside grid, a triangle's extent or area that is too small to divide by.
inline constexpr double raster_epsilon = 1e-6;

/// A winding number above this is inside: one half, plus the error of the estimate for open meshes.
/// Beside a loose sheet, such as a fin, the true number tends to one half.
inline constexpr float barely_inside = 0.55F;
/// Beyond these at its center, the number does not reach that threshold anywhere in a cell.
inline constexpr float clearly_inside = 0.72F, clearly_outside = 0.35F;

/// Culling keeps whatever is this near, as a share of the largest coordinate. It covers the touch
/// tolerance, and two dozen float roundings on top.
inline constexpr double culling_pad = 0x1p-19;

/// A ray is culled from a start within this many times the model's largest coordinate...
inline constexpr double ray_start_limit = 8;
/// ...where ten roundings of the start, six of the model and the touch tolerance come to less than
/// this share of that coordinate.
inline constexpr double ray_pad = 3 * culling_pad;

/// An overlap this deep is still a touch to a sweep, as a share of the smaller shape's thickness.
/// It leaves room for hundreds of roundings as a mover slides. The touch tolerance of the larger
/// shape is added, for the steps in a floor whose parts were meant to be level...
inline constexpr double sweep_skin = 1e-4;
/// ...but only of as much of it as this many times the smaller one's radius.
inline constexpr double skin_length_limit = 256;
/// The skin is no thinner than this share of a world coordinate: eight roundings of a position.
inline constexpr double position_error = 0x1p-50;

/// A path that dips into a plane by no more than this slope is sliding along it. It is what
/// projecting a motion onto a float normal can leave, if nine tenths of the motion is removed.
inline constexpr double sliding_slope = 1e-5;

/// A mover that has sunk into the skin is given a normal that leans back by this slope, so that
/// sliding along it climbs out again. It outweighs the roundings of that same projection.
inline constexpr double lifting_slope = 0x1p-20;

/// A cast has arrived when the gap is down to this share of the touch tolerance.
inline constexpr double cast_arrival = 0x1p-10;
/// Two depths tie when they differ by less than this share of the touch tolerance.
inline constexpr double depth_tie = 0x1p-20;
/// A path is followed this much farther, as shares of the smaller shape's size and of the skin, to
/// see whether it goes on into what it has just reached or passes by.
inline constexpr double look_ahead_size = 0.05, look_ahead_skins = 16;
/// A hit is no graze if, followed along its plane to this many skins deep, it is still the second
/// many deep. The first is under the 2 of a margin, and the second leaves room for rounding.
inline constexpr double plunge_aim = 1.5, plunge_depth = 1.25;
/// Bounding spheres grow by this factor for a sweep, which leaves room for the skin.
inline constexpr double sweep_bound_growth = 1.01;

/// A push may leave an overlap of this share of the skin, so that rounding makes no new contacts.
inline constexpr double push_residue = 0.25;
/// Within this share of the pushed shape's size, every separating axis is tried. It is over a tenth
/// of the shape's width, which is as far as one step is expected to sink it.
inline constexpr double exact_push_range = 0.25;
/// The same for two models, of the smaller one's size. The faces of two triangles say less of the
/// way out than those of a whole shape do.
inline constexpr double model_push_range = 0.65;
/// A point whose winding number is above this is nearer to a face than to any hole in the mesh...
inline constexpr float far_from_opening = 0.85F;
/// ...and below that, the way out through a hole is found to within this share.
inline constexpr double opening_precision = 0.02;
/// The slope that leads there is taken over this share of the distance to the nearest face.
inline constexpr double opening_slope_step = 0.15;
/// The tangent of the angle at which ways beside that slope are tried.
inline constexpr double opening_tilt = 0.4;
/// A push is shortened until a round gains less than this share.
inline constexpr double push_gain = 1e-3;
/// Below this squared sine, or this triple product, planes are parallel and have no corner.
inline constexpr double plane_determinant = 1e-12;
/// Contacts whose normals have a cosine above this, 2.6 degrees, are on one surface.
inline constexpr double same_surface_cosine = 0.999;
/// A normal with a cosine above this, 0.08 degrees, is that of a face.
inline constexpr double face_normal_cosine = 1 - 1e-6;
/// Of the faces of a hull that are within this cosine, 8 degrees, one will do as a separating axis.
inline constexpr double similar_face_cosine = 0.99;
/// A face is clipped against if it is within this cosine, 18 degrees, of the contact's normal. That
/// of a box that rocks on another is mostly the cross product of two edges, a little off both
/// faces.
inline constexpr double reference_face_cosine = 0.95;
/// Two parallel edges lie on each other if they are within this share of their size, side to side.
inline constexpr double edge_offset_share = 0.01;
/// A probe's radius, as a share of the smaller shape's size, and at least in its own clearances.
/// It then misses only what rises by a slope of under 0.18.
inline constexpr double probe_size = 0.01, probe_clearances = 64;

/// A thin shape steps off a surface by this share of its margin: more than a skin, and less than
/// would take it out of touch.
inline constexpr double step_off_share = 0.75;
/// Nearer to a triangle than this many skins, rounding may have put it on either side.
inline constexpr double sure_side_skins = 0.6;

/// A hull's triangles may lie this far inside it, as a share of its radius, rounding aside. It lets
/// pass what was written with six decimals, or merged by a hull builder.
inline constexpr double hull_dent = 1e-4;
/// A surface that is d inside a hull of radius r has up to 8 pi r d less area. This leaves room.
inline constexpr double hull_area_loss = 32;
/// A hull's triangles are one facet if they are in a plane to within this many touch tolerances of
/// its largest coordinate, since a thin triangle's plane magnifies rounding...
inline constexpr double facet_roundings = 16;
/// ...and to within this share of its radius.
inline constexpr double max_facet_flatness = 1e-3;
/// A ray's hit is at a seam if it meets a second part within this many of the steps by which it
/// looks beside a point. It then looks this many steps into each face.
inline constexpr double seam_steps = 4;

/// A matrix has no shear while the cosines between its axes are within this. A product in float
/// adds a few roundings of 2^-24 to them, so it leaves room for a chain of hundreds.
inline constexpr double shear_tolerance = 1e-4;

/// Keeps a divisor off zero, and outweighs what underflow loses, among lengths of at most 1.
inline constexpr float tiny = 1e-30F;

/// A product of such lengths that is above this owes nothing to underflow, nor to `tiny`.
inline constexpr float least_sure_product = 0x1p-32F;

/// Keeps a speed in double off zero. Its inverse times any float is still finite.
inline constexpr double tiny_speed = 1e-200;

/// The least speed that culling divides by. Its inverse, squared, is still a float.
inline constexpr float least_speed = 0x1p-55F;
/// Among lengths of at most 1, the square of a shorter one underflows in float.
inline constexpr float shortest_axis = 1e-18F;
/// A squared edge is divided by as if it were at least this, so that a product with 1 / tiny is
/// finite.
inline constexpr float shortest_edge_square = 1e-8F;

/// Culling multiplies two coordinates in float, which must not overflow.
inline constexpr double largest_model_coordinate = 1e15;

}  // namespace nestbox::detail
