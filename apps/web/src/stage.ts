// Draws the model, its collider and the marks of shots, and turns clicks and keys into rays.
import type { IndexedMesh, Part, Ray, Vec3 } from "nestbox";
import {
  Color,
  DirectionalLight,
  DoubleSide,
  EdgesGeometry,
  Group,
  HemisphereLight,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PerspectiveCamera,
  Raycaster,
  Scene,
  SphereGeometry,
  Spherical,
  Vector2,
  Vector3,
  WebGLRenderer,
  type BufferGeometry,
  type Material,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import { meshGeometry, partGeometry } from "./geometry.js";

const fieldOfView = 30;
const firstView = new Vector3(-0.65, 0.55, -0.8);
const goldenTurn = 0.381966;
/** What each key adds to the two angles, and multiplies the distance by. */
const keySteps = new Map([
  ["ArrowLeft", [0.15, 0, 1]],
  ["ArrowRight", [-0.15, 0, 1]],
  ["ArrowUp", [0, 0.15, 1]],
  ["ArrowDown", [0, -0.15, 1]],
  ["+", [0, 0, 0.85]],
  ["=", [0, 0, 0.85]],
  ["-", [0, 0, 1 / 0.85]],
]);

function empty(group: Group): void {
  for (const { geometry, material } of group.children as Mesh<BufferGeometry, Material>[]) {
    geometry.dispose();
    material.dispose();
  }
  group.clear();
}

/** From this far, the mesh fills a square view, and leaves room for the words above and below. */
function distanceToFrame({ vertices, indices }: IndexedMesh, center: Vec3): number {
  const toView = new Matrix4().lookAt(firstView, new Vector3(), new Vector3(0, 1, 0)).transpose();
  const slope = Math.tan((fieldOfView * Math.PI) / 360);
  const vertex = new Vector3();
  return indices.reduce((distance, index) => {
    const { x, y, z } = vertex
      .fromArray(vertices, 3 * index)
      .sub(center)
      .applyMatrix4(toView);
    return Math.max(distance, z + Math.max(Math.abs(x) / 0.97, Math.abs(y) / 0.72) / slope);
  }, 0);
}

export class Stage {
  private readonly renderer: WebGLRenderer;
  private readonly camera = new PerspectiveCamera(fieldOfView);
  private readonly controls: OrbitControls;
  private readonly model = new Group();
  private readonly collider = new Group();
  private readonly marks = new Group();
  private readonly scene = new Scene().add(this.camera, this.model, this.collider, this.marks);
  private radius = 1;
  private frame = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly onShot: (ray: Ray) => void,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    const lamp = new DirectionalLight(0xffffff, 1.7);
    lamp.position.set(-1, 2, 1.5);
    this.camera.add(lamp, lamp.target);
    this.scene.add(new HemisphereLight(0xffffff, 0x39415a, 1.3));

    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.addEventListener("change", () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(canvas);

    const pressed = new Vector2();
    canvas.addEventListener("pointerdown", (event) => pressed.set(event.offsetX, event.offsetY));
    canvas.addEventListener("click", ({ offsetX: x, offsetY: y }) => {
      const wasDragged = pressed.distanceTo(new Vector2(x, y)) > 4;
      if (!wasDragged)
        this.shoot((2 * x) / canvas.clientWidth - 1, 1 - (2 * y) / canvas.clientHeight);
    });
    canvas.addEventListener("keydown", (event) => this.onKey(event));
  }

  showModel(mesh: IndexedMesh, center: Vec3, radius: number): void {
    empty(this.model);
    const material = new MeshLambertMaterial({
      color: 0xc9d1de,
      flatShading: true,
      side: DoubleSide,
    });
    // Tight parts lie in the planes of its faces.
    material.setValues({ polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 2 });
    this.model.add(new Mesh(meshGeometry(mesh), material));

    this.radius = radius || 1;
    const distance = distanceToFrame(mesh, center) || 1;
    this.controls.target.copy(center);
    this.controls.minDistance = distance / 50;
    this.controls.maxDistance = distance * 5;
    this.camera.position.copy(firstView).setLength(distance).add(center);
    this.camera.near = distance / 200;
    this.camera.far = distance * 10;
    this.controls.update();
    this.showParts([]);
  }

  showParts(parts: Part<IndexedMesh>[]): void {
    empty(this.collider);
    empty(this.marks);
    for (const [i, part] of parts.entries()) {
      const color = new Color().setHSL(0.08 + i * goldenTurn, 0.9, 0.5);
      const geometry = partGeometry(part);
      this.collider.add(
        new Mesh(
          geometry,
          new MeshBasicMaterial({ color, transparent: true, opacity: 0.3, depthWrite: false }),
        ),
        new LineSegments(new EdgesGeometry(geometry, 16), new LineBasicMaterial({ color })),
      );
    }
    this.redraw();
  }

  mark(point: Vec3, color: string): void {
    const mark = new Mesh(
      new SphereGeometry(this.radius / 70),
      new MeshBasicMaterial({ color, transparent: true }),
    );
    mark.position.copy(point);
    mark.renderOrder = 1;
    this.marks.add(mark);
    this.redraw();
  }

  private shoot(x: number, y: number): void {
    const raycaster = new Raycaster();
    this.camera.updateMatrixWorld();
    raycaster.setFromCamera(new Vector2(x, y), this.camera);
    this.onShot(raycaster.ray);
  }

  private onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = keySteps.get(event.key);
    if (step) {
      const { target } = this.controls;
      const orbit = new Spherical().setFromVector3(
        new Vector3().subVectors(this.camera.position, target),
      );
      orbit.set(orbit.radius * step[2], orbit.phi + step[1], orbit.theta + step[0]);
      this.camera.position.setFromSpherical(orbit.makeSafe()).add(target);
      this.controls.update();
    } else if (event.key === "Enter" || event.key === " ") {
      this.shoot(0, 0);
    } else {
      return;
    }
    event.preventDefault();
  }

  private redraw(): void {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      const { clientWidth: width, clientHeight: height } = this.canvas;
      const size = new Vector2(width, height);
      if (!size.equals(this.renderer.getSize(new Vector2()))) {
        this.renderer.setDrawingBufferSize(width, height, devicePixelRatio);
      }
      this.camera.aspect = width / height;
      this.camera.zoom = Math.min(this.camera.aspect, 1);
      this.camera.updateProjectionMatrix();
      this.renderer.render(this.scene, this.camera);
    });
  }
}
