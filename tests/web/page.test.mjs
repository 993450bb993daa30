// Drives the built page in Chromium, and leaves screenshots in build/web-shots.
/* global document, location, DataTransfer, DragEvent */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";

import { build, context } from "esbuild";
import { validateBytes } from "gltf-validator";
import { chromium } from "playwright-core";
import { Box3, Quaternion, Triangle, Vector3 } from "three";

const corpus = process.env.NESTBOX_CORPUS;
const requests = [];
const crashes = [];
let server, site, browser, page;

const text = (id) => page.locator(`#${id}`).textContent();
const until = (id, pattern) => page.locator(`#${id}`, { hasText: pattern }).waitFor();
const picture = (name) => page.screenshot({ path: `build/web-shots/${name}.png`, fullPage: true });
const canvas = () => page.locator("#canvas").screenshot();
const choose = (name, contents) =>
  page.setInputFiles("#file", { name, mimeType: "", buffer: Buffer.from(contents) });

/** One triangle, whose corners are in another file. */
const gltfOver = (uri) =>
  JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: 3,
        type: "VEC3",
        min: [0, 0, 0],
        max: [1, 1, 1],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri, byteLength: 36 }],
  });

async function baked(name) {
  await until("name", name);
  await until("status", /Baked in/);
  assert.equal(await text("coverage"), "100%");
  assert.equal(await text("error"), "");
}

async function download(format) {
  await page.selectOption("[name=format]", format);
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** The count, area and bounds of the triangles that the page's reader finds, or its error. */
async function read(name, contents, beside = {}) {
  const files = [[name, contents], ...Object.entries(beside)];
  const { vertices, indices, error } = await page.evaluate(
    async (files) => {
      const { readModel } = await import(`${location.href}reading.js`);
      const [file, ...rest] = files.map(
        ([name, bytes]) => new File([Uint8Array.from(bytes, (c) => c.charCodeAt(0))], name),
      );
      return readModel(file, rest).then(
        ({ mesh }) => mesh,
        (error) => ({ error: error.message }),
      );
    },
    files.map(([name, contents]) => [name, Buffer.from(contents).toString("latin1")]),
  );
  if (error) return error;
  const corners = Array.from(indices, (index) => new Vector3().fromArray(vertices, 3 * index));
  let area = 0;
  for (let i = 0; i < corners.length; i += 3)
    area += new Triangle(...corners.slice(i, i + 3)).getArea();
  const { min, max } = new Box3().setFromPoints(corners);
  return [corners.length / 3, area, ...min, ...max];
}

async function checkScaleAndTurn() {
  const corners = async () =>
    String((await download("obj")).bytes)
      .match(/^v .*/gm)
      .map((line) => new Vector3(...line.split(" ").slice(1).map(Number)));
  const plain = await corners();
  await page.fill("#scale", "3");
  await page.selectOption("#turn", "y up to z up");
  const placed = await corners();
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), new Vector3(0, 0, 1));
  assert.equal(placed.length, plain.length);
  for (const corner of plain) {
    corner.applyQuaternion(turn).multiplyScalar(3);
    assert.ok(placed.some((other) => other.distanceTo(corner) < 1e-3));
  }
}

before(async () => {
  server = await context({});
  site = `http://127.0.0.1:${(await server.serve({ servedir: "build/web", host: "127.0.0.1", port: 0 })).port}/`;
  browser = await chromium.launch({
    executablePath: "/usr/bin/chromium",
    args: ["--enable-unsafe-swiftshader"],
  });
  page = await browser.newPage({ viewport: { width: 1200, height: 760 } });
  page.setDefaultTimeout(120_000);
  page.context().on("request", (request) => requests.push(request));
  page.on("pageerror", (error) => crashes.push(error));
  const { outputFiles } = await build({
    entryPoints: ["apps/web/src/reading.ts"],
    bundle: true,
    format: "esm",
    tsconfigRaw: "{}",
    write: false,
  });
  await page.route("**/reading.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body: outputFiles[0].text }),
  );
  await page.goto(site);
});

after(async () => {
  await browser?.close();
  await server?.dispose();
});

test("it opens with a ship, baked and scored", async () => {
  await baked("dragonfly.obj");
  assert.match(await text("phantom"), /^\d+\.\d%$/);
  assert.ok(Number(await text("slack")) > 0);
  assert.equal(await text("kinds"), "16 boxes");
});

test("boxes are scaled and turned as a whole", checkScaleAndTurn);

test("a click shoots, and a drag orbits", async () => {
  await page.click("#canvas", { position: { x: 8, y: 200 } });
  await until("shot", "Miss.");
  await page.click("#canvas");
  await until("shot", /Hit box \d+/);
  await picture("boxes");
  const still = await canvas();
  await page.mouse.down();
  await page.mouse.move(500, 330);
  await page.mouse.up();
  assert.notDeepEqual(await canvas(), still);
});

test("a long bake shows progress, and canceling it keeps the last collider", async () => {
  await page.fill("[name=count]", "1000");
  await page.click("#bake");
  await page.waitForFunction(() => document.getElementById("progress").value > 0);
  await page.click("#cancel");
  await until("status", "Canceled.");
  assert.equal(await text("kinds"), "16 boxes");
});

test("the keyboard alone picks the kinds, the count and a ship, orbits and shoots", async () => {
  const tabTo = async (selector, key = "Tab") => {
    for (let tabs = 0; !(await page.locator(`${selector}:focus`).count()); ++tabs) {
      assert.ok(tabs < 20, `the keyboard cannot reach ${selector}`);
      await page.keyboard.press(key);
    }
  };
  await tabTo("[name=count]", "Shift+Tab");
  await page.keyboard.type("12");
  for (const control of ["[value=hull]", "[data-ship=mule]"]) {
    await tabTo(control, "Shift+Tab");
    await page.keyboard.press("Space");
  }
  await baked("mule.obj");
  assert.match(await text("kinds"), /hull/);
  assert.ok(Number(await text("parts")) <= 12);

  await tabTo("#canvas", "Shift+Tab");
  const still = await canvas();
  await page.keyboard.press("ArrowLeft");
  assert.notDeepEqual(await canvas(), still);
  await page.keyboard.press("Enter");
  await until("shot", /Hit/);
  await picture("hulls");
});

test("every export downloads", async () => {
  const json = await download("json");
  assert.equal(json.name, "mule-collider.json");
  assert.equal(JSON.parse(json.bytes).parts.length, Number(await text("parts")));
  for (const format of ["glb", "unreal"]) {
    const { issues } = await validateBytes(new Uint8Array((await download(format)).bytes));
    assert.equal(issues.numErrors + issues.numWarnings, 0);
  }
  const marks = {
    tscn: "ConvexPolygonShape3D",
    obj: "\nf ",
    urdf: "mule-collider.urdf",
    xml: "<mujoco",
    nbx: "NBX",
  };
  for (const [format, mark] of Object.entries(marks))
    assert.ok((await download(format)).bytes.includes(mark), format);
});

test("hulls are scaled and turned too, from a fresh form", checkScaleAndTurn);

test("a bad file shows its error, and the last model stays", async () => {
  const glb = readFileSync("assets/robot/robot.glb");
  const cases = [
    ["empty.obj", "", /empty/],
    ["<b>notes.txt", "hello", /^<b>notes\.txt: only/],
    ["words.obj", "hello", /no triangles/],
    ["nan.obj", "v 0 0 0\nv 1 0 0\nv 0 1 x\nf 1 2 3", /NaN|finite/],
    ["stray.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9", /NaN|finite|exist/],
    ["cut.glb", glb.subarray(0, glb.length / 2), /damaged/],
    ["junk.fbx", "junk", /./],
    ["alone.gltf", gltfOver("absent.bin"), /absent\.bin/],
  ];
  for (const [name, contents, cause] of cases) {
    await choose(name, contents);
    await until("error", name);
    assert.match(await text("error"), cause);
    assert.equal(await text("name"), "mule.obj");
    assert.ok(await page.isEnabled("#download"));
  }
  await picture("error");
});

test("a dropped file is baked, in a narrow window too", async () => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "robot.glb"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [...readFileSync("assets/robot/robot.glb")],
  );
  await baked("robot.glb");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await picture("narrow");
});

test("files read alike however they were saved, and damage is named", async () => {
  // An arch in one face: a fan would close its doorway.
  const outline = ["0 0", "1 0", "1 2", "2 2", "2 0", "3 0", "3 3.5", "0 3.5"];
  const obj = `${outline.map((xy) => `v ${xy} 0 # a\n`).join("")}l 1 2\nf 1 2 3/1 4 \\\n5 6 7 -1\n`;
  const facet = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 1.5 0\n";
  const stl = `solid a\n${facet}endloop\nendfacet\nendsolid a\n`;
  const triangle = [1, 1.5, 0, 0, 0, 2, 1.5, 0];
  for (const [name, clean, wanted] of [
    ["a.b c.OBJ", obj, [6, 8.5, 0, 0, 0, 3, 3.5, 0]],
    ["a.STL", stl, triangle],
  ]) {
    const marked = `\ufeff${clean.replaceAll("\n", "\r\n")}`;
    const others = [clean.replaceAll("\n", "\r"), clean.toUpperCase().replaceAll(" ", "\t")];
    for (const saved of [clean, marked, Buffer.from(marked, "utf16le"), ...others])
      assert.deepEqual(await read(name, saved), wanted);
    assert.match(await read(name, clean.replace(".", ",")), /\d,5 0' is not three/);
    assert.match(await read(name, `${clean}\0\0`), /zero byte/);
  }
  assert.match(await read("a.obj", `${obj}f 1 2`), /three corners/);
  assert.match(await read("a.stl", `${stl}solid b\n${facet}`), /cut short/);
  assert.match(await read("a.stl", stl.replace("vertex 2 0 0", "")), /three corners/);

  const corners = Buffer.from(new Float32Array([0, 0, 0, 2, 0, 0, 0, 1.5, 0]).buffer);
  const binary = Buffer.concat([Buffer.from("solid".padEnd(80)), Buffer.alloc(16), corners], 134);
  binary[80] = 1;
  assert.deepEqual(await read("a.stl", Buffer.concat([binary], 512)), triangle);
  assert.match(await read("a.stl", binary.subarray(0, 120)), /claims 1 .* holds 0/);
  assert.match(await read("a.stl", Buffer.concat([binary, binary.subarray(84)])), /holds 2/);

  const gltf = `\ufeff${gltfOver("caf%C3%A9%20a.bin")}`;
  assert.deepEqual(await read("a.GLTF", gltf, { "cafe\u0301 a.bin": corners }), triangle);
});

test("an FBX with z up keeps its root's pose as it is turned", async () => {
  const found = await read("z-up.fbx", readFileSync("tests/web/z-up.fbx"));
  assert.deepEqual(found.map(Math.round), [1, 4, 8, 30, -24, 10, 30, -20]);
});

test(
  "files of real exporters read as the library reads them",
  { skip: !corpus && "NESTBOX_CORPUS is not set" },
  async () => {
    const file = (name) => readFileSync(`${corpus}/formats/${name}`);
    const lines = String(file("expected.tsv")).trim().split("\n");
    const wrong = [];
    for (const [name, ...figures] of lines.map((line) => line.split("\t"))) {
      if (!/\.(glb|gltf|obj|stl|fbx)$/.test(name)) continue;
      const buffers = name.endsWith(".gltf") ? JSON.parse(file(name)).buffers : [];
      const beside = buffers.filter(({ uri }) => uri.endsWith(".bin"));
      const found = await read(
        name,
        file(name),
        Object.fromEntries(beside.map(({ uri }) => [uri, file(uri)])),
      );
      const [count, area, x0, y0, z0, x1, y1, z1] = figures.map(Number);
      // This one declares z up, and is turned as an engine turns it.
      const isTurned = name === "fbx_geometric_transform.fbx";
      const bounds = isTurned ? [x0, z0, -y1, x1, z1, -y0] : [x0, y0, z0, x1, y1, z1];
      const size = Math.hypot(x1 - x0, y1 - y0, z1 - z0);
      const isRight = [count, area, ...bounds].every(
        (wanted, i) => Math.abs(found[i] - wanted) <= 1e-5 * (i < 2 ? wanted : size),
      );
      if (!isRight) wrong.push(`${name}: ${found}`);
    }
    assert.deepEqual(wrong, []);
  },
);

test("nothing was sent, nothing came from elsewhere, and nothing crashed", () => {
  assert.ok(requests.length > 0);
  for (const request of requests) {
    assert.equal(request.method(), "GET");
    assert.ok(
      [site, "blob:", "data:"].some((start) => request.url().startsWith(start)),
      request.url(),
    );
  }
  assert.deepEqual(crashes, []);
});
