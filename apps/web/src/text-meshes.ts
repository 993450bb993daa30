// OBJ and ASCII STL, through the loaders of three.js. Left to themselves, those fill in concave faces
// and pass over what they cannot read.
import type { IndexedMesh } from "nestbox";
import { meshFromObject } from "nestbox/three";
import { Mesh, ShapeUtils, Triangle, Vector2, Vector3 } from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { STLLoader } from "three/addons/loaders/STLLoader.js";

/** Each line in the one form that the loaders know. A vertex that they would misread is an error. */
function plainLines(text: string): string[][] {
  // ZBrush ends its files with one zero byte.
  if (text.replace(/\0\s*$/, "").includes("\0"))
    throw new Error("it holds a zero byte, so it is damaged");
  const joined = text
    .toLowerCase()
    .replace(/#.*|\0/g, "")
    .replace(/\\(\r\n?|\n)/g, " ");
  const lines = joined.split(/[\r\n]+/).map((line) => line.trim().split(/\s+/));
  for (const [keyword, ...words] of lines) {
    const isPoint = [0, 1, 2].every((axis) => Number.isFinite(Number(words[axis])));
    if ((keyword === "v" || keyword === "vertex") && !isPoint)
      throw new Error(`'${words.join(" ")}' is not three finite numbers`);
  }
  return lines;
}

const textOfLines = (lines: string[][]): string => lines.map((words) => words.join(" ")).join("\n");

/** A fan if none of it folds over, and otherwise ear clipping. Both are wound as the outline is. */
function triangulate(outline: Vector3[]): number[][] {
  const spoke = (i: number): Vector3 => outline[i].clone().sub(outline[0]);
  const fan = outline.slice(2).map((_, i) => [0, i + 1, i + 2]);
  const areas = fan.map(([, b, c]) => spoke(b).cross(spoke(c)));
  const normal = areas.reduce((sum, area) => sum.add(area), new Vector3());
  if (areas.every((area) => area.dot(normal) >= 0)) return fan;

  const sizes = normal.toArray().map(Math.abs);
  const up = sizes.indexOf(Math.max(...sizes));
  const flat = outline.map(
    (point) => new Vector2(point.getComponent((up + 1) % 3), point.getComponent((up + 2) % 3)),
  );
  return ShapeUtils.triangulateShape(flat, []).map(([a, b, c]) =>
    Triangle.isFrontFacing(outline[a], outline[b], outline[c], normal) ? [a, c, b] : [a, b, c],
  );
}

export function parseObj(text: string): IndexedMesh {
  // The loader would take all faces for lines if one line were among them.
  const lines = plainLines(text).filter(([keyword]) => ["v", "f", "surf"].includes(keyword));
  if (lines.some(([keyword]) => keyword === "surf"))
    throw new Error("free-form surfaces cannot be read");
  const { vertices, indices } = meshFromObject(new OBJLoader().parse(textOfLines(lines)));
  if (vertices.some(Number.isNaN)) throw new Error("a face names a vertex that does not exist");

  // Each face is now a fan, in which no vertex is shared.
  let first = 0;
  for (const [, ...face] of lines.filter(([keyword]) => keyword === "f")) {
    if (face.length < 3) throw new Error("a face needs three corners");
    if (face.length > 3) {
      const corners = face.map((_, i) => first + (i < 2 ? i : 3 * i - 4));
      const triangles = triangulate(corners.map((i) => new Vector3().fromArray(vertices, 3 * i)));
      indices.fill(first, first, first + 3 * (face.length - 2));
      indices.set(
        triangles.flat().map((i) => corners[i]),
        first,
      );
    }
    first += 3 * (face.length - 2);
  }
  return { vertices, indices };
}

export function parseAsciiStl(text: string): IndexedMesh {
  const lines = plainLines(text);
  // The loader looks past a binary file's header before it knows that this is none.
  const mesh = meshFromObject(new Mesh(new STLLoader().parse(textOfLines(lines).padEnd(84))));
  if (mesh.vertices.length !== 9 * lines.filter(([keyword]) => keyword === "facet").length)
    throw new Error("it is cut short, or a facet does not have three corners");
  return mesh;
}
