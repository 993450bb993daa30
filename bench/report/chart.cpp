// One bar a row, on a scale of powers of two: to the right of 1 where Nestbox is the faster.
#include <algorithm>
#include <sstream>

#include "report/results.hpp"

namespace report {
namespace {

constexpr int top = 52, row_height = 24, chart_width = 910;

int x_of(double ratio) {
  return static_cast<int>(std::lround(310 + 90 * std::log2(std::clamp(ratio, 0.4, 20.0))));
}

void draw_text(std::ostream& svg, int x, int y, const char* anchor, const std::string& text) {
  svg << "<text x='" << x << "' y='" << y << "' text-anchor='" << anchor << "'>" << text
      << "</text>\n";
}

void draw_bar(std::ostream& svg, int left, int right, int y, int height, const char* color) {
  svg << "<rect x='" << left << "' y='" << y << "' width='" << right - left << "' height='"
      << height << "' fill='" << color << "'/>\n";
}

void draw_row(std::ostream& svg, int y, const Row& row, const Summary& summary) {
  const int left = std::min(x_of(1), x_of(summary.ratio())),
            right = std::max(x_of(1), x_of(summary.ratio()));
  draw_text(svg, 170, y + 16, "end", row.label);
  draw_bar(svg, left, right, y + 4, 16, summary.ratio() >= 1 ? "#2e9e5b" : "#d0573f");
  draw_text(svg, right + 8, y + 16, "start",
            formatted("%.2f× ", summary.ratio()) + summary.peer_names());
}

// The simple shapes have too many rows to draw, so each verb shows its lowest ratio.
std::vector<Row> chart_rows(ByWorkload& results) {
  std::map<std::string, std::pair<double, Row>> lowest;
  for (const Row& row : shape_rows(results)) {
    const Summary summary(row, results[row.workload]);
    if (summary.theirs.empty()) continue;
    const std::string verb = row.label.substr(0, row.label.find('-'));
    if (!lowest.contains(verb) || summary.ratio() < lowest[verb].first)
      lowest[verb] = {summary.ratio(), {verb + ", worst pair", row.workload, row.required}};
  }
  std::vector<Row> rows = model_rows();
  for (const Row& row : everyday_rows()) rows.push_back(row);
  for (const auto& [verb, entry] : lowest) rows.push_back(entry.second);
  return rows;
}

}  // namespace

std::string chart(ByWorkload& results) {
  std::ostringstream bars, svg;
  int bottom = top;
  for (const Row& row : chart_rows(results)) {
    const Summary summary(row, results[row.workload]);
    if (summary.theirs.empty()) continue;
    draw_row(bars, bottom, row, summary);
    bottom += row_height;
  }

  svg << "<svg xmlns='http://www.w3.org/2000/svg' width='" << chart_width << "' height='"
      << bottom + 12 << "' font-family='sans-serif' font-size='13' fill='#222'>\n";
  draw_bar(svg, 0, chart_width, 0, bottom + 12, "#fff");
  draw_text(svg, chart_width / 2, 20, "middle", "The fastest peer's time over Nestbox's.");
  for (const double ratio : {0.5, 1.0, 2.0, 4.0, 8.0, 16.0}) {
    draw_bar(svg, x_of(ratio), x_of(ratio) + 1, top, bottom - top, "#ddd");
    draw_text(svg, x_of(ratio), top - 6, "middle", formatted("%g×", ratio));
  }
  return svg.str() + bars.str() + "</svg>\n";
}

}  // namespace report
