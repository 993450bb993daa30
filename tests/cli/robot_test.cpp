// nestbox bake robot.urdf.
#include <nestbox/queries.hpp>
#include <nlohmann/json.hpp>
#include <regex>

#include "cli/program.hpp"

namespace nestbox {
namespace {

using support::edited;
using support::has_text;

std::string mesh_element(const std::string& tag, const std::string& attributes,
                         const std::string& origin = "") {
  return "<" + tag + ">" + origin + "<geometry><mesh " + attributes + "/></geometry></" + tag + ">";
}

std::string one_link(const std::string& contents) {
  return "<robot name=\"r\">\n<link name=\"a\">" + contents + "</link></robot>";
}

std::string one_mesh(const std::string& filename) {
  return one_link(mesh_element("collision", "filename=\"" + filename + '"'));
}

std::string joint_element(const std::string& type, const std::string& parent,
                          const std::string& child, const std::string& rest) {
  return "<joint name=\"to " + child + "\" type=\"" + type + "\"><parent link=\"" + parent +
         "\"/><child link=\"" + child + "\"/>" + rest + "</joint>";
}

class BakeRobot : public support::Program {
 protected:
  /// The boxes of a URDF, each in its link's frame.
  [[nodiscard]] std::vector<Box> boxes_in(const std::string& name) const {
    const std::string text = read(name);
    const std::regex box(R"re(xyz="([^"]*)" rpy="([^"]*)"/>\s*<geometry><box size="([^"]*)")re");
    std::vector<Box> boxes;
    for (std::sregex_iterator at(text.begin(), text.end(), box), end; at != end; ++at) {
      std::istringstream numbers(at->str(1) + ' ' + at->str(2) + ' ' + at->str(3));
      Point center;
      Vec3 angles, size;
      numbers >> center.x >> center.y >> center.z >> angles.x >> angles.y >> angles.z >> size.x >>
          size.y >> size.z;
      const Vec3 h = angles * 0.5F, s{std::sin(h.x), std::sin(h.y), std::sin(h.z)},
                 c{std::cos(h.x), std::cos(h.y), std::cos(h.z)};
      boxes.push_back({center,
                       size * 0.5F,
                       {s.x * c.y * c.z - c.x * s.y * s.z, c.x * s.y * c.z + s.x * c.y * s.z,
                        c.x * c.y * s.z - s.x * s.y * c.z, c.x * c.y * c.z + s.x * s.y * s.z}});
    }
    return boxes;
  }

  /// Bakes one box for in.urdf, which must reach just from `low` to `high`.
  void expect_box(const std::string& flags, const Vec3& low, const Vec3& high) const {
    answer("bake in.urdf --parts 1 -o out.urdf " + flags);
    const std::vector<Box> boxes = boxes_in("out.urdf");
    ASSERT_EQ(boxes.size(), 1U);
    for (int corner = 0; corner < 8; ++corner) {
      const Vec3 point{(corner & 1) != 0 ? low.x : high.x, (corner & 2) != 0 ? low.y : high.y,
                       (corner & 4) != 0 ? low.z : high.z};
      EXPECT_LT(closest(Point(point), boxes[0])->distance, 1e-5) << read("out.urdf");
    }
    const Vec3 size = boxes[0].half_size * 2, wanted = high - low;
    EXPECT_NEAR(size.x * size.y * size.z / (wanted.x * wanted.y * wanted.z), 1, 1e-3);
  }

  void expect_bad_robot(const std::string& text, const std::string& message) const {
    write("in.urdf", text);
    expect_refusal("bake in.urdf -o out.urdf", 1, message);
    EXPECT_FALSE(std::filesystem::exists(folder / "out.urdf"));
  }

  /// A base of two posts, between which an arm turns. A hand is fixed to the arm.
  void write_arm(const std::string& hand = "hand", const std::string& extra = "") const {
    write("posts.obj",
          support::obj_box({-3, -1, 0}, {-2, 1, 2}) + support::obj_box({2, -1, 0}, {3, 1, 2}));
    write("in.urdf",
          "<robot name=\"r\">" + extra + "<link name=\"base\">" +
              mesh_element("collision", "filename=\"posts.obj\"") + "</link><link name=\"arm\"/>" +
              "<link name=\"" + hand + "\"><collision><geometry><sphere radius=\"0.2\"/>" +
              "</geometry></collision></link>" +
              joint_element("revolute", "base", "arm",
                            R"(<origin xyz="0 0 1"/><axis xyz="0 0 1"/>)"
                            R"(<limit lower="-1" upper="1" effort="1" velocity="1"/>)") +
              joint_element("fixed", "arm", hand, R"(<origin xyz="0 0.5 0"/>)") + "</robot>");
  }
};

TEST_F(BakeRobot, LeavesEveryOtherByteAsItWas) {
  const std::string before =
      "\xEF\xBB\xBF<?xml version='1.0'?>\r\n<!-- <collision> -->\r\n<robot\r\n name='r'>\r\n"
      "\t<link name='a'>\r\n\t\t<collision><geometry><sphere radius='1' /></geometry></collision>";
  const std::string mesh = "\r\n\t\t" + mesh_element("collision", "filename='cube.obj' x='>'");
  const std::string end = "\r\n\t</link >\r\n\t<gazebo>&amp; &x;</gazebo>\r\n</robot><!-- > -->";
  for (const char* between : {"", "<!-- < -->", "a > b", "<?do > ?>", "<![CDATA[<>]]>"}) {
    write("in.urdf", (before + mesh).append(between).append(mesh).append(end));
    answer("bake in.urdf --parts 1 -o out.urdf");
    const std::string out = read("out.urdf");
    EXPECT_TRUE(out.starts_with(before + "\r\n\t\t<collision>\r\n\t\t  <origin")) << out;
    EXPECT_TRUE(out.ends_with("\r\n\t\t</collision>" + (between + end))) << out;
    EXPECT_FALSE(has_text(out, "mesh"));
    EXPECT_EQ(boxes_in("out.urdf").size(), 1U);
  }
}

TEST_F(BakeRobot, ScalesThenTurnsThenMoves) {
  write("brick.obj", support::obj_box({0, 0, 0}, {1, 2, 3}));
  // The roll takes y to z, and the yaw then takes x to y. So x, y, z become y, z, x.
  write("in.urdf",
        one_link(mesh_element("collision", R"(filename="brick.obj" scale="-1 2 3")",
                              R"(<origin xyz="1 1 1" rpy="1.5707963268 0 1.5707963268"/>)")));
  expect_box("", {1, 0, 1}, {10, 1, 5});
}

#ifdef NESTBOX_READS_COLLADA
TEST_F(BakeRobot, TakesColladasUnitButNotItsUpAxis) {
  write("part.dae",
        R"(<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Y_UP</up_axis></asset><library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="f" count="24">0 0 0 100 0 0 0 200 0 100 200 0 0 0 300 100 0 300 0 200
300 100 200 300</float_array><technique_common><accessor source="#f" count="8" stride="3"><param
name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor>
</technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="4"><input semantic="VERTEX" source="#v" offset="0"/><p>0 2 1 1 2 3 4 5 6 5 7 6</p>
</triangles></mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="s"><node>
<instance_geometry url="#g"/></node></visual_scene></library_visual_scenes><scene>
<instance_visual_scene url="#s"/></scene></COLLADA>)");
  write("in.urdf", one_mesh("part.dae"));
  EXPECT_EQ(run("bake in.urdf --parts 1 -o out.urdf").status, 0);
  const Box box = boxes_in("out.urdf").at(0);
  EXPECT_TRUE(contains(box, {0.99, 1.99, 2.99}) && !contains(box, {1.1, 1, 1}));
}
#endif

TEST_F(BakeRobot, FollowsEveryKindOfPath) {
  for (const char* const each : {"ws/arm_description/meshes", "clone-main/meshes", "a b"}) {
    std::filesystem::create_directories(folder / each);
    std::filesystem::copy(folder / "cube.obj", folder / each / "m.obj");
  }
  write("clone-main/package.xml", "<package><name> hand </name></package>");
  for (const auto& [filename, flags] : std::vector<std::pair<std::string, std::string>>{
           {"a b/m.obj", ""},
           {(folder / "a b/m.obj").string(), ""},
           {"file://" + (folder / "a%20b/m.obj").string(), ""},
           {"package://a b/m.obj", ""},
           {"package://" + folder.filename().string() + "/cube.obj", ""},
           {"package://arm_description/meshes/m.obj", "--package-path 'a b' --package-path ws"},
           {"package://arm_description/meshes/m.obj", "--package-path ws/arm_description/"},
           {"package://hand/meshes/m.obj", "--package-path clone-main"}}) {
    SCOPED_TRACE(filename);
    write("in.urdf", one_mesh(filename));
    expect_box(flags, {-1, -1, -1}, {1, 1, 1});
  }
}

TEST_F(BakeRobot, BakesFromVisualsOnRequest) {
  const std::string visuals =
      mesh_element("visual", "filename=\"cube.obj\"") +
      R"(<visual><origin xyz="2 0 0"/><geometry><box size="2 2 2"/></geometry></visual>)";
  expect_bad_robot(one_link(visuals), "--visuals");
  expect_box("--visuals", {-1, -1, -1}, {3, 1, 1});
  EXPECT_TRUE(has_text(read("out.urdf"), visuals + "<collision>"));
  write("in.urdf", read("out.urdf"));
  expect_box("--visuals", {-1, -1, -1}, {3, 1, 1});

  std::filesystem::create_directory(folder / "away");
  EXPECT_TRUE(has_text(run("bake in.urdf --visuals -o away/out.urdf").errors, "relative paths"));
}

TEST_F(BakeRobot, ListsNewTouchesUnderMujocosNames) {
  write_arm();
  const auto report = [&](const std::string& flags) {
    return nlohmann::json::parse(run("bake in.urdf --json " + flags).out);
  };
  EXPECT_EQ(report("--parts 2")["new_touches"].dump(), "[]");
  EXPECT_EQ(report("--parts 2")["mujoco_excludes"].dump(), "[]");
  const nlohmann::json filled = report("--parts 1");
  EXPECT_EQ(filled["new_touches"].dump(), R"([["base","hand"]])");
  EXPECT_EQ(filled["mujoco_excludes"], nlohmann::json({R"(<exclude body1="world" body2="arm"/>)"}));
  write_arm("hand", R"(<mujoco><compiler fusestatic="false"/></mujoco>)");
  EXPECT_TRUE(has_text(run("bake in.urdf --parts 1").out, R"(body1="base" body2="hand")"));

  // A longer arm is free at zero, and meets a post as it turns.
  write("in.urdf", edited(read("in.urdf"), "0 0.5 0", "0 2.5 0"));
  EXPECT_EQ(report("--parts 2")["base_touches"].dump(), "[]");
  write("in.urdf", edited(read("in.urdf"), "upper=\"1\"", "upper=\"2\""));
  EXPECT_EQ(report("--parts 2")["base_touches"].dump(), R"([["base","hand"]])");
  EXPECT_EQ(report("--parts 2")["new_touches"].dump(), "[]");

  write("in.urdf", edited(read("in.urdf"), "0 2.5 0", "2.5 0 0"));
  EXPECT_EQ(report("--parts 2")["old_touches"].dump(), R"([["base","hand"]])");
  EXPECT_EQ(report("--parts 2")["new_touches"].dump(), "[]");

  // With a joint of its own, the hand is no neighbor of the base.
  write("in.urdf", edited(read("in.urdf"), "fixed", "continuous"));
  const nlohmann::json old = report("--parts 2");
  EXPECT_EQ(old["mujoco_excludes"].dump(), "[]");
  EXPECT_EQ(old["mujoco_old_excludes"],
            nlohmann::json({R"(<exclude body1="base" body2="hand"/>)"}));
}

TEST_F(BakeRobot, KeepsNamesAsText) {
  const std::string written = "../&quot;/&gt;&lt;x $(id) {}&#27;[2J&#10;&amp;";
  write_arm(written, R"(<mujoco><compiler fusestatic="false"/></mujoco>)");
  const std::string out = run("bake in.urdf --parts 1 --shapes hull -o 'o&\"#.urdf'").out;
  EXPECT_TRUE(has_text(out, "body2=\"../&quot;/&gt;&lt;x $(id) {}_[2J_&amp;\"/>"));
  EXPECT_FALSE(has_text(out, "\x1B"));
  EXPECT_TRUE(has_text(read("o&\"#.urdf"), "<link name=\"" + written + "\">"));
  EXPECT_TRUE(has_text(read("o&\"#.urdf"), "filename=\"o&amp;&quot;__hull_00.obj\""));
  EXPECT_TRUE(has_text(read("o&\"__hull_00.obj"), "\nf "));
  EXPECT_EQ(nlohmann::json::parse(run("bake in.urdf --parts 1 --json").out)["new_touches"][0][1],
            "../\"/><x $(id) {}\x1B[2J\n&");
}

TEST_F(BakeRobot, NeverWritesOverItsInputs) {
  write("in.urdf", one_mesh("cube.obj"));
  expect_refusal("bake in.urdf -o in.urdf", 2, "would overwrite the input");
  answer("bake in.urdf --shapes hull -o out.urdf");
  write("copy.urdf", read("out.urdf"));
  expect_refusal("bake copy.urdf --shapes hull -o out.urdf", 1, "would replace the input");
  write("mine_hull_00.obj", "mine");
  expect_refusal("bake in.urdf --shapes hull -o mine.urdf", 1, "was not written for it");
  EXPECT_EQ(read("mine_hull_00.obj"), "mine");
}

TEST_F(BakeRobot, SaysWhatIsWrongAndWritesNothing) {
  const std::string good = one_mesh("cube.obj");
  expect_bad_robot(one_mesh("gone.stl"), "in.urdf: line 2: cannot find gone.stl");
  expect_bad_robot(one_mesh("package://no_such_arm/m.stl"), "give --package-path");
  expect_bad_robot(one_mesh("ftp://m.stl"), "fetch it");
  expect_bad_robot(one_mesh("$(find arm)/m.stl"), "xacro IN -o");
  expect_bad_robot(one_link("<xacro:wheel/>"), "line 2: this is a xacro file");
  write("empty.obj", "");
  expect_bad_robot(one_mesh("empty.obj"), "line 2: empty.obj");
  expect_bad_robot(edited(good, "</link>", ""), "not well-formed XML");
  expect_bad_robot("<sdf/>", "starts with <robot>");
  expect_bad_robot(std::string("\xFF\xFE<\0r\0", 6), "not UTF-8");
  for (const std::string scale : {"1", "1 1 1 1", "1,5 1 1", "1 nan 1", "1 1 1e99"})
    expect_bad_robot(edited(good, "/>", " scale='" + scale + "'/>"), "must be 3 numbers");
  expect_bad_robot(edited(good, "/>", "/><box size='1 1 1'/>"), "more than one shape");
  const auto with = [&](const std::string& more) {
    return edited(good, "</robot>", more + "</robot>");
  };
  expect_bad_robot(with("<link name='a'/>"), "another link named");
  expect_bad_robot(with(joint_element("fixed", "a", "b", "")), "no link named 'b'");
  expect_bad_robot(with(joint_element("fixed", "a", "a", "")), "form a loop");
  expect_bad_robot(with(joint_element("hinge", "a", "a", "")), "no type of joint");

  expect_refusal("bake in.urdf.xacro -o out.urdf", 1, "xacro IN -o");
  expect_refusal("bake in.urdf -o out.json", 2, "-o FILE.urdf");
  expect_refusal("bake in.urdf --scale 2", 2, "takes none of");
  expect_refusal("bake cube.obj in.urdf", 2, "one .urdf at a time");
  expect_refusal("bake cube.obj --visuals", 2, "are for a .urdf");
}

}  // namespace
}  // namespace nestbox
