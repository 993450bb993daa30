// Tables of points and rays, as people save them.
#include "table/table.hpp"

#include "cli/files.hpp"

namespace nestbox::cli {
namespace {

using Refusals = std::vector<std::pair<std::string, std::string>>;

TEST(Table, EveryOrdinarySpellingGivesTheSamePoints) {
  const std::vector<Point> expected{{0.5, -2, 3}, {1500.25, 5, 6}};
  for (const char* table : {
           "0.5,-2,3\n1500.25,5,6",
           "\xEF\xBB\xBF+.5, -2, 3\r\n\r\n1.50025e3, 5., 6\r\n,,\r\n",
           "0.5 -2 3\r  1500.25 \t 5   6 \r",
           "0.5\t\t-2\t3\n\t1500.25\t5\t\t6\n",
           "0,5;-2;3;\n1500,25;5;6;\n",
           "0,5 -2 3\n1500,25 5 6\n",
           "0,5\t-2\t3\n1500,25\t5\t6\n",
           "\"0,5\",\"-2\",\"3\"\n\"1500,25\", \"5\", \"6\"\n",
           "0.5,−2,3\n1500.25,5,6\n",
           ",,,\n,0.5,-2,3\n,1500.25,5,6\n",
           "Run 3 points\n0.5,-2,3\n1500.25,5,6\n",
           "测试 点 3\n0.5 -2 3\n1500.25 5 6\n",
           "Points as x y z\n0.5 -2 3\n1500.25 5 6\n",
           "sep=;\na;b;c\n0.5;-2;3\n1500.25;5;6\n",
           "Probes,,\nOrigin,1,2,3\n,,\nX (mm),Y (mm),Z (mm)\n0.5,-2,3\n1500.25,5,6\n",
           "x,y,z\nm,m,m\n0.5,-2,3\n1500.25,5,6\n",
           "z,y,x\n3,-2,0.5\n6,5,1500.25\n",
           "z, y, x\n3 -2 0.5\n6 5 1500.25\n",
           "# z y x\n3 -2 0.5 # the nose\n#1 1 1\n6 5 1500.25\n",
           ",x,y,z\n0,0.5,-2,3\n1,1500.25,5,6\n",
           "note,pos_x,pos_y,pos_z,n\n\"a, \"\"b\"\"; c\",0.5,-2,3\nno #2 at 5\",1500.25,5,6,7\n",
           "name\tx\ty\tz\nleft wing\t0.5\t-2\t3\n\t1500.25\t5\t6\n",
           "\"z\n(mm)\",y,x,note\n3,-2,0.5,\"two\n\"\"lines\"\"\"\n6,5,1500.25\n",
           "x,y,z,note\n0.5,-2,3,\"\n1500.25,5,6,\"\n",
           "```csv\nx,y,z\n0.5,-2,3\n1500.25,5,6\n```\n",
       }) {
    const auto points = parse_points(table);
    ASSERT_TRUE(points) << table << '\n' << points.error().message;
    EXPECT_TRUE(*points == expected) << table;
  }
}

TEST(Table, ReadsUtf16) {
  std::string wide = "\xFF\xFE";
  for (const char letter : std::string("x\ty\tz\r\n1\t2\t3\r\n")) wide += {letter, '\0'};
  EXPECT_TRUE(*parse_points(wide) == std::vector<Point>({{1, 2, 3}}));
}

TEST(Table, KeepsAPositionInDouble) {
  EXPECT_EQ(parse_points("1000000000.125,0,0")->at(0).x, 1e9 + 0.125);
}

TEST(Table, AHeaderAloneIsNoRows) { EXPECT_TRUE(parse_points("x,y,z\n")->empty()); }

TEST(Table, ASpoiledOrAmbiguousRowIsNamedAndNeverSkipped) {
  for (const auto& [table, message] : Refusals{
           {"", "no rows of 3 numbers"},
           {"just words\n", "no rows of 3 numbers"},
           {"1,2\n1,2,3\n", "line 1: the row has 2 cells"},
           {"1,2,3\n\n1,2,3,4\n", "line 3: the row has 4 cells"},
           {"0,5,1,5,2,5\n", "line 1: the row has 6 cells"},
           {"x,y,z\n1,234.5,2,3\n", "line 2: the row has 4 cells, and the header has 3"},
           {"n/a,2,3\n1,2,3\n", "line 1: x is 'n/a'"},
           {"n/a n/a 3\n1 2 3\n", "line 1: x is 'n/a'"},
           {"? ? 3\n1 2 3\n0 0 0\n", "line 1: x is '?'"},
           {"Probes\n1e3 - -\n1 2 3\n", "line 2: y is '-'"},
           {"1m,2m,3m\n1,2,3\n", "line 1: x is '1m'"},
           {"x,y,z\nn/a,n/a,n/a\n1,2,3\n", "line 2: x is 'n/a'"},
           {"1,2,3\n#DIV/0!,2,3\n", "line 2: x is '#DIV/0!'"},
           {"1,2,3\n1,nan,3\n", "line 2: y is 'nan'"},
           {"1,2,1e99\n", "line 1: z is '1e99'"},
           {"1,,3\n", "line 1: y is missing"},
           {"x\ty\tz\n\t2\t3\n", "line 2: x is missing"},
           {"x y z id\n1 2 3 4\n1 2 4\n", "line 3: the row has 3 cells"},
           {"z y x note\n3 2 1\n", "line 2: the row has 3 cells, and the header has 4"},
           {"ox,oy,oz,x,y,z\n1,2,3,4,5,6\n", "line 1: two columns may be x"},
           {"x,y,z,note\n1,2,3,\"a\nb\"\n1,2,?\n", "line 4: z is '?'"},
           {"id,x,y\n1,2,3\n", "line 1: the header has no column z"},
           {"\"1,234.5\",2,3\n", "line 1: x is '1,234.5'"},
           {"1,234\t2\t3\n", "line 1: the comma in '1,234' may be"},
           {"0,5;2;3\n1.234;2;3\n", "line 2: '1.234' and, on line 1, '0,5' mix"},
           {"1 234,5;2;3\n", "line 1: x is '1 234,5'"},
       }) {
    EXPECT_TRUE(support::fails_with(parse_points(table), message)) << table;
  }
}

TEST(Table, ARayMayHaveAMaxT) {
  for (const char* table : {
           "1,2,3,4,5,6,7\n1,2,3,4,5,6\n",
           "1 2 3 4 5 6 7\n1 2 3 4 5 6 inf\n",
           "x y z dx dy dz max_t\n1 2 3 4 5 6 7\n1 2 3 4 5 6\n",
           "x,y,z,x,y,z,t\n1,2,3,4,5,6,7\n1,2,3,4,5,6,\n",
           "max_t;dir_x;dir_y;dir_z;ox;oy;oz\n7;4;5;6;1;2;3\n;4;5;6;1;2;3\n",
       }) {
    const auto rays = parse_rays(table);
    ASSERT_TRUE(rays && rays->size() == 2) << table << rays.error().message;
    for (const Ray& ray : *rays) {
      EXPECT_TRUE(ray.origin == Point(1, 2, 3) && ray.direction == Vec3(4, 5, 6)) << table;
    }
    EXPECT_EQ(rays->front().max_t, 7) << table;
    EXPECT_EQ(rays->back().max_t, infinity) << table;
  }
}

TEST(Table, ARayWithADoubtfulColumnIsRefused) {
  for (const auto& [table, message] : Refusals{
           {"1,2,3,4,5,6,-1\n", "line 1: max_t is '-1', which is negative"},
           {"1,2,3,4,5,6,nan\n", "line 1: max_t is 'nan'"},
           {"1\t2\t3\t4\t5\t6\t7\n1\t\t3\t4\t5\t6\t7\n", "line 2: y is missing"},
           {",2,3,4,5,6,7\n1,2,3,4,5,6,7\n", "line 2: the row starts to the left"},
           {"x,y,z,dx,dy,dz,power\n1,2,3,4,5,6,7\n", "line 1: if the column 'power' is max_t"},
       }) {
    EXPECT_TRUE(support::fails_with(parse_rays(table), message)) << table;
  }
}

TEST(Table, UnderAPartialHeaderOnlyANamedColumnIsMaxT) {
  for (const auto& [table, message] : Refusals{
           {"x,y,z,vx,vy,vz,id\n-3,0,0,1,0,0,1\n", "line 1: if the column 'id' is max_t"},
           {"x,y,z,vx,vy,vz,damage\n-3,0,0,1,0,0,1\n", "'damage'"},
           {"id,x0,y0,z0,vx,vy,vz\n1,-3,0,0,1,0,0\n", "the header has no column x"},
           {"x,y,z,vx,vy,vz,id\n-3,0,0,1,0,0\n-3,0,0,1,0,0,1\n", "'id'"},
           {"x,y,z,vx,vy,vz,id\nm,m,m,m,m,m,-\n# first\n-3,0,0,1,0,0,1\n", "'id'"},
           {"# x y z vx vy vz id\n-3,0,0,1,0,0,1\n", "'id'"},
           {"x,y,z,vx,vy,vz\n1,-3,0,0,1,0,0\n", "the row has 7 cells, and the header has 6"},
       }) {
    EXPECT_TRUE(support::fails_with(parse_rays(table), message)) << table;
  }
}

TEST(Table, ARowThatStartsLikeACommentIsNeverDropped) {
  for (const auto& [table, line] : Refusals{
           {"name,x,y,z\n#1,0,0,0\n", "line 2"},
           {"color,x,y,z\nred,1,1,1\n#ff0000,0,0,0 # nose\n", "line 3"},
           {"name x y z\n#1 0 0 0\nb 1 1 1\n", "line 2"},
           {"name,x,y,z\n#1,0,oops,0\n", "line 2"},
       }) {
    EXPECT_TRUE(support::fails_with(parse_points(table), line + ": this may be a row")) << table;
  }
}

TEST(Table, AHashInACellIsTextAndACommentIsStillAComment) {
  for (const char* table : {
           "x,y,z,dx,dy,dz,note,max_t\n-3,0,0,1,0,0,\"shot # 1\",1\n",
           "x,y,z,dx,dy,dz,note,max_t\n-3,0,0,1,0,0,shot # 1,1 # near, too\n",
           "x y z dx dy dz note max_t\n-3 0 0 1 0 0 #1 1\n",
           "name,x,y,z,dx,dy,dz,max_t\n\"a \"\"b\"\" # 1\",-3,0,0,1,0,0,1\n",
           "name,x,y,z,dx,dy,dz,max_t\n# first, 2\nshot # 1,-3,0,0,1,0,0,1\n",
           "name,x,y,z,dx,dy,dz,max_t\n\"#1\",-3,0,0,1,0,0,1\n",
           "x,y,z,vx,vy,vz,max_t\n#9,0,0,1,0,0,1\n-3,0,0,1,0,0,1 # a, b\n",
       }) {
    const auto rays = parse_rays(table);
    ASSERT_TRUE(rays) << table << rays.error().message;
    ASSERT_EQ(rays->size(), 1U) << table;
    EXPECT_TRUE(rays->front().origin == Point(-3, 0, 0)) << table;
    EXPECT_EQ(rays->front().max_t, 1) << table;
  }
}

}  // namespace
}  // namespace nestbox::cli
