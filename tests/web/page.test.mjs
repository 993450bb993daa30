// Drives the built page in Chromium, and leaves screenshots in build/web-shots.
/* global document, DataTransfer, DragEvent */
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { after, before, test } from "node:test";

import { context } from "esbuild";
import { validateBytes } from "gltf-validator";
import { chromium } from "playwright-core";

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

test("a bad file shows its error, and the last model stays", async () => {
  const glb = readFileSync("assets/robot/robot.glb");
  const elsewhere = JSON.stringify({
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
    buffers: [{ uri: "absent.bin", byteLength: 36 }],
  });
  const cases = [
    ["empty.obj", "", /empty/],
    ["<b>notes.txt", "hello", /^<b>notes\.txt: only/],
    ["words.obj", "hello", /no triangles/],
    ["nan.obj", "v 0 0 0\nv 1 0 0\nv 0 1 x\nf 1 2 3", /NaN|finite/],
    ["stray.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9", /NaN|finite|exist/],
    ["cut.glb", glb.subarray(0, glb.length / 2), /damaged/],
    ["junk.fbx", "junk", /./],
    ["alone.gltf", elsewhere, /absent\.bin/],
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

test(
  "files of real exporters read as the library reads them",
  { skip: !corpus && "NESTBOX_CORPUS is not set" },
  async () => {
    const [head, ...lines] = readFileSync(`${corpus}/formats/expected.tsv`, "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split("\t"));
    const wrong = [];
    for (const line of lines.filter(([name]) => /\.(glb|gltf|obj|stl|fbx)$/.test(name))) {
      const path = `${corpus}/formats/${line[0]}`;
      const buffers = path.endsWith(".gltf") ? JSON.parse(readFileSync(path)).buffers : [];
      const beside = buffers.map(({ uri }) => `${corpus}/formats/${uri}`).filter(existsSync);
      await page.setInputFiles("#file", [path, ...beside]);
      await page.locator("#name, #error", { hasText: line[0] }).waitFor();
      const read = (await text("error")) || (await text("facts")).replaceAll(",", "");
      if (!read.startsWith(`${line[head.indexOf("triangles")]} triangle`))
        wrong.push(`${line.join(" ")}: ${read}`);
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
