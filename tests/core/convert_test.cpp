// Engines' buffers and matrices go in, or are refused by name.
#include <cstring>

#include "core/checks.hpp"

namespace core_test {
namespace {

template <class T>
testing::AssertionResult is_refused_for(const Result<T>& result, const std::string& cause) {
  if (result) return testing::AssertionFailure() << "it was accepted";
  const std::string& message = result.error().message;
  return testing::AssertionResult(message.find(cause) != std::string::npos) << message;
}

template <class Index>
void expect_copy_of_cube(std::size_t stride) {
  const Mesh original = cuboid({1, 2, 3}, {4, 5, 6});
  // It starts off alignment, and ends with the last position.
  std::vector<std::byte> buffer(1 + 7 * stride + sizeof(Vec3));
  for (std::size_t i = 0; i < 8; ++i) {
    std::memcpy(&buffer[1 + i * stride], &original.vertices[i], sizeof(Vec3));
  }
  std::vector<Index> indices;
  for (const Triangle& t : original.triangles) indices.insert(indices.end(), t.begin(), t.end());

  const Mesh copy = *copy_mesh({&buffer[1], 8, stride}, indices);
  EXPECT_TRUE(copy.vertices == original.vertices);
  EXPECT_TRUE(copy.triangles == original.triangles);
}

TEST(CopyMesh, TakesAnyStrideAndEitherIndex) {
  for (const std::size_t stride : {12, 13, 32}) {
    expect_copy_of_cube<std::uint16_t>(stride);
    expect_copy_of_cube<std::uint32_t>(stride);
  }
}

TEST(CopyMesh, NamesWhatIsWrong) {
  using Indices = std::vector<std::uint16_t>;
  const std::array<Vec3, 3> corners{};
  EXPECT_TRUE(is_refused_for(copy_mesh({&corners, 3, 11}, Indices{0, 1, 2}), "stride is 11"));
  EXPECT_TRUE(is_refused_for(copy_mesh({nullptr, 3, 12}, Indices{0, 1, 2}), "null"));
  EXPECT_TRUE(is_refused_for(copy_mesh({&corners, 3, 12}, Indices{0, 1, 2, 0}), "multiple of 3"));
  EXPECT_TRUE(is_refused_for(copy_mesh({&corners, 3, 12}, Indices{0, 1, 2, 0, 3, 1}),
                             "triangle 1 has the index 3"));
}

template <class Number>
using Sixteen = std::array<Number, 16>;

template <class Number>
Sixteen<Number> matrix_of(const Transform& pose) {
  const Transform linear{{}, pose.rotation, pose.scale};
  const Vector x = reference::placed(linear, {1, 0, 0}), y = reference::placed(linear, {0, 1, 0}),
               z = reference::placed(linear, {0, 0, 1});
  const Point& p = pose.position;
  const Sixteen<double> exact{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0,
                              z.x, z.y, z.z, 0, p.x, p.y, p.z, 1};
  Sixteen<Number> rounded;
  std::copy(exact.begin(), exact.end(), rounded.begin());
  return rounded;
}

Sixteen<float> product_of(const Sixteen<float>& a, const Sixteen<float>& b) {
  Sixteen<float> product{};
  for (int i = 0; i < 16; ++i) {
    for (int k = 0; k < 4; ++k) product[i] += a[4 * k + i % 4] * b[i / 4 * 4 + k];
  }
  return product;
}

template <class Number>
void expect_same_pose(const Sixteen<Number>& matrix, double share_of_scale) {
  const Result<Transform> pose = transform_from_matrix(matrix.data());
  ASSERT_TRUE(pose) << pose.error().message;
  const Sixteen<double> back = matrix_of<double>(*pose);
  const std::array<double, 4> sizes{pose->scale.x, pose->scale.y, pose->scale.z, 0};
  for (int i = 0; i < 16; ++i) {
    ASSERT_NEAR(back[i], matrix[i], share_of_scale * std::abs(sizes[i / 4])) << "element " << i;
  }
}

TEST(TransformFromMatrix, GivesTheSamePoseMirroredOrNot) {
  Random random(1);
  for (int count = 0; count < 1000; ++count) {
    Transform pose = random.pose(2, random.far_position());
    pose.scale.y *= random.magnitude(-40, 40);
    expect_same_pose(matrix_of<float>(pose), 5e-7);
    expect_same_pose(matrix_of<double>(pose), 5e-7);
  }
}

TEST(TransformFromMatrix, LeavesAPlainMirrorUnturned) {
  for (const Vec3& scale : {Vec3{-2, 3, 4}, Vec3{2, -3, 4}, Vec3{2, 3, -4}}) {
    const Transform pose{{5, 6, 7}, {}, scale};
    EXPECT_TRUE(*transform_from_matrix(matrix_of<float>(pose).data()) == pose);
  }
}

TEST(TransformFromMatrix, PassesTheRoundingOfHundredsOfProducts) {
  Random random(2);
  for (int count = 0; count < 40; ++count) {
    Sixteen<float> chain = matrix_of<float>(random.pose());
    Sixteen<float> parent = matrix_of<float>(random.rigid_pose());
    for (int link = 0; link < 500; ++link) {
      // The same step over and over is the worse case: its roundings add up.
      if (count % 2 == 0) parent = matrix_of<float>(random.rigid_pose());
      chain = product_of(parent, chain);
    }
    expect_same_pose(chain, 1e-4);
  }
}

TEST(TransformFromMatrix, NamesWhatIsWrong) {
  const auto with = [](int element, double value, const Point& position = {1, 2, 3}) {
    Sixteen<double> matrix = matrix_of<double>({position});
    matrix[element] = value;
    return transform_from_matrix(matrix.data());
  };
  EXPECT_TRUE(with(4, 0.9e-4));
  EXPECT_TRUE(is_refused_for(with(4, 1.1e-4), "shear: its x and y"));
  EXPECT_TRUE(is_refused_for(with(2, -1), "shear: its x and z"));
  EXPECT_TRUE(is_refused_for(with(9, 1), "shear: its y and z"));
  for (const int element : {3, 7, 11}) {
    EXPECT_TRUE(is_refused_for(with(element, -1), "perspective: "));
    EXPECT_TRUE(is_refused_for(with(element, 1e-9, {}), "transposed"));
  }
  EXPECT_TRUE(with(15, 1 - 0x1p-23));
  EXPECT_TRUE(is_refused_for(with(15, 2), "perspective: "));
  EXPECT_TRUE(is_refused_for(with(5, 0), "zero scale along y"));
  EXPECT_TRUE(is_refused_for(with(10, 1e-60), "zero scale along z"));
  EXPECT_TRUE(is_refused_for(with(0, 1e200), "too large"));
  EXPECT_TRUE(is_refused_for(with(13, infinity), "not finite at element 13"));
  EXPECT_TRUE(is_refused_for(with(0, std::nan("")), "not finite at element 0"));
  EXPECT_TRUE(is_refused_for(transform_from_matrix(static_cast<const float*>(nullptr)), "null"));
}

TEST(SimdTarget, IsTheOneInUse) {
  on_every_target([](const Target& target) {
    std::int64_t named = 0;
    for (std::int64_t bit = std::int64_t{1} << 62; bit != 0; bit >>= 1) {
      if (std::strcmp(hwy::TargetName(bit), simd_target()) == 0) named |= bit;
    }
    EXPECT_NE(named & (target.bits != 0 ? target.bits : HWY_STATIC_TARGET), 0) << simd_target();
  });
}

}  // namespace
}  // namespace core_test
