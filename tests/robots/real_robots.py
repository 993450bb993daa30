"""Bakes a Panda and a UR5, and tries them in MuJoCo 3 and Pinocchio.

Usage: real_robots.py NESTBOX. It needs conda-forge's mujoco-python, pinocchio, trimesh, scipy and
example-robot-data.
"""

import itertools
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import coal
import mujoco
import numpy as np
import pinocchio
import trimesh
from numpy.typing import NDArray
from scipy.spatial import ConvexHull

SHARE = Path(sys.prefix) / "share"
ROBOTS = ["panda_description/urdf/panda.urdf", "ur_description/urdf/ur5_robot.urdf"]
Points = NDArray[np.float64]


def collisions(urdf: Path) -> tuple[Any, list[Any]]:
    model = pinocchio.buildModelFromUrdf(str(urdf))
    geometry = pinocchio.buildGeomFromUrdf(
        model, str(urdf), pinocchio.COLLISION, package_dirs=[str(SHARE), str(urdf.parent)]
    )
    return model, [each.copy() for each in geometry.geometryObjects]


def corners(each: Any) -> Points:
    """Of a box or a mesh, in the frame of its joint."""
    shape = each.geometry
    is_box = isinstance(shape, coal.Box)
    own = trimesh.creation.box(2 * shape.halfSide).vertices if is_box else shape.vertices()
    return np.asarray(own @ each.placement.rotation.T + each.placement.translation)


def mesh_points(urdf: Path) -> dict[int, Points]:
    """The vertices of the collision meshes and points on their faces, by joint."""
    points: dict[int, Points] = {}
    for each in collisions(urdf)[1]:
        if not isinstance(each.geometry, coal.BVHModelBase):
            continue
        faces = [[each.geometry.tri_indices(i)[k] for k in range(3)]
                 for i in range(each.geometry.num_tris)]
        mesh = trimesh.Trimesh(corners(each), faces)
        earlier = points.get(each.parentJoint, np.empty((0, 3)))
        samples = trimesh.sample.sample_surface(mesh, 5000, seed=1)[0]
        points[each.parentJoint] = np.vstack([earlier, mesh.vertices, samples])
    return points


def largest_gap(points: Points, parts: list[Points]) -> float:
    """How far any point is outside all the convex parts, by their planes."""
    planes = [ConvexHull(part).equations for part in parts]
    heights = [(points @ each[:, :3].T + each[:, 3]).max(axis=1) for each in planes]
    return float(np.min(heights, axis=0).max())


def mujoco_parts(model: Any, body: int) -> list[Points]:
    parts = []
    for geom in np.flatnonzero(model.geom_bodyid == body):
        if model.geom_type[geom] == mujoco.mjtGeom.mjGEOM_BOX:
            own = trimesh.creation.box(2 * model.geom_size[geom]).vertices
        else:
            first = model.mesh_vertadr[model.geom_dataid[geom]]
            own = model.mesh_vert[first:][: model.mesh_vertnum[model.geom_dataid[geom]]]
        turn = trimesh.transformations.quaternion_matrix(model.geom_quat[geom])[:3, :3]
        parts.append(own @ turn.T + model.geom_pos[geom])
    return parts


def with_excludes(urdf: Path, lines: list[str]) -> Any:
    """As a user would: saves the robot as MJCF, and pastes the lines in."""
    saved = urdf.with_suffix(".xml")
    mujoco.mj_saveLastXML(str(saved), mujoco.MjModel.from_xml_path(str(urdf)))
    contact = f"<contact>{''.join(lines)}</contact></mujoco>"
    saved.write_text(saved.read_text().replace("</mujoco>", contact))
    return mujoco.MjModel.from_xml_path(str(saved))


def touching(urdf: Path, model: Any, angles: Points) -> set[tuple[int, int]]:
    """The pairs of collision elements that touch, with the joints of MuJoCo's model so."""
    skeleton, parts = collisions(urdf)
    pose = np.array([angles[model.joint(name).id] for name in skeleton.names[1:]])
    state = skeleton.createData()
    pinocchio.forwardKinematics(skeleton, state, pose)
    frames = [state.oMi[each.parentJoint] * each.placement for each in parts]
    placed = [
        coal.CollisionObject(each.geometry, coal.Transform3s(frame.rotation, frame.translation))
        for each, frame in zip(parts, frames)
    ]
    return {
        (a, b)
        for a, b in itertools.combinations(range(len(parts)), 2)
        if coal.collide(placed[a], placed[b], coal.CollisionRequest(), coal.CollisionResult())
    }


def jammed_joints(model: Any, original: Path) -> list[str]:
    """Those that a servo cannot take up to half a radian each way, while it holds the others.

    A move in which the original meshes run into each other is no jam.
    """
    model.opt.gravity[:] = 0
    model.dof_armature[:] = 1
    start = np.clip(np.zeros(model.njnt), *model.jnt_range.T)
    jammed = []
    for joint in range(model.njnt):
        for side in (-0.5, 0.5):
            data = mujoco.MjData(model)
            data.qpos[:] = start
            goal = start.copy()
            goal[joint] = np.clip(goal[joint] + side, *model.jnt_range[joint])
            for _ in range(1000):
                pull = 100 * (goal - data.qpos) - 20 * data.qvel
                mujoco.mj_forward(model, data)
                mujoco.mj_mulM(model, data, data.qfrc_applied, pull)
                mujoco.mj_step(model, data)
            if abs(data.qpos[joint] - goal[joint]) <= 0.01:
                continue
            move = f"{model.joint(joint).name} to {goal[joint]:.2f}"
            if touching(original, model, goal) - touching(original, model, start):
                print(f"  {move}: the original meshes collide too")
            else:
                jammed.append(move)
    return jammed


def check(program: str, urdf: Path, shapes: str, folder: Path) -> bool:
    baked = folder / f"{urdf.stem}_{shapes}.urdf"
    command = [program, "bake", str(urdf), "--shapes", shapes, "--json", "-o", str(baked)]
    report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    skeleton, parts = collisions(baked)
    plain = mujoco.MjModel.from_xml_path(str(baked))
    gap = -np.inf
    for joint, points in mesh_points(urdf).items():
        body = plain.joint(skeleton.names[joint]).bodyid[0] if joint > 0 else 0
        in_pinocchio = [corners(each) for each in parts if each.parentJoint == joint]
        gap = max(gap, *(largest_gap(points, p) for p in (in_pinocchio, mujoco_parts(plain, body))))
    lines = report["mujoco_excludes"] + report["mujoco_old_excludes"]
    print(f"{baked.name}: {len(parts)} parts, largest gap {gap:.1e} m, {len(lines)} excludes")
    jammed = jammed_joints(with_excludes(baked, lines), urdf)
    print(f"  jammed with them: {jammed}")
    print(f"  and without: {jammed_joints(plain, urdf)}")
    return gap < 1e-6 and not jammed


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        passed = [
            check(sys.argv[1], SHARE / "example-robot-data/robots" / robot, shapes, Path(folder))
            for robot in ROBOTS
            for shapes in ("box", "hull")
        ]
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
